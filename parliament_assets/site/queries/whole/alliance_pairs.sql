select party, other_party, count_alliances, count_votes
from alliance_pairs
order by count_alliances desc, party, other_party
limit 10
