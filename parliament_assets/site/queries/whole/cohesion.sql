select window_id, party, count_votes, count_split, round(rice * count_votes, 4) as rice_sum
from party_cohesion
order by window_id, party
