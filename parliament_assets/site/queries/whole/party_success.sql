-- One row per party, over all years.
select party, sum(columns(['count_submitted', 'count_adopted']))
from party_success
group by party
having sum(count_submitted) > 0
order by party
