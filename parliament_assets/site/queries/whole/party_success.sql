-- One row per party, over all years.
select latest_name as party, sum(columns(['count_submitted', 'count_adopted']))
from party_success
join party_names using (party)
group by latest_name
having sum(count_submitted) > 0
order by party
