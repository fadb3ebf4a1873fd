-- One row per party that voted.
select party, row_number() over (order by party)::integer - 1 as number,
from (select distinct party from party_votes)
order by number
