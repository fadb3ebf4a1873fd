-- One row per period that has votes: the numbers of its first and its last.
select period, min(n) as first_n, max(n) as last_n,
from motions
join motion_numbers using (motion_id)
join period_days using (date)
group by period
order by period
