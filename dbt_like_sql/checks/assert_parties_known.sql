-- A party that the package does not know works under its own name, but has no
-- colour, no other spellings and no link to the party that it came from.
-- on: party_votes
-- severity: warning
select party, concat('since ', min(date)) as since
from party_votes
anti join parties using (party)
group by party
