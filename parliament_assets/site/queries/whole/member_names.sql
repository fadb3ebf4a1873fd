-- One row per person with an id, in the order of their numbers.
select * exclude (number) replace ([one for one in spellings if one != mp_name] as spellings)
from member_numbers
order by number
