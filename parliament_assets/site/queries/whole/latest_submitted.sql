-- The last few motions that each party submitted.
select party, n
from motion_submitters
join motion_numbers using (motion_id)
where is_first and party is not null
qualify row_number() over (partition by party order by n desc) <= 5
order by party, n desc
