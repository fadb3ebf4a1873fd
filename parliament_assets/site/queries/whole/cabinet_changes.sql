-- One row per party and day on which it joined or left the government. Staying on in the next cabinet is neither.
-- Only those in the quarters that have votes.
with cabinets as (
    select cabinet, max(last_day) as final_day from cabinet_names group by cabinet
)

select date, party, role, cabinet, role = 'left' and last_day < final_day as is_early,
from cabinet_roles
join cabinet_names using (party)
join cabinets using (cabinet)
where if(role = 'joined', date = first_day, date - 1 = last_day)
    and date_trunc('quarter', date)
        between (select date_trunc('quarter', min(date)) from motions) and (select max(date) from motions)
order by all
