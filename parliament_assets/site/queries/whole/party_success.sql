-- One row per party, over all years.
select party, sum(columns(['count_submitted', 'count_adopted'])) from party_success group by party order by party
