-- The last few motions that each party submitted.
select latest_name as party, n
from motion_submitters
join motion_numbers using (motion_id)
join party_names using (party)
where is_first
qualify row_number() over (partition by latest_name order by n desc) <= 5
order by party, n desc
