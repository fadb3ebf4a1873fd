-- The two ends of an axis take turns.
select window_id, axis, supported_by, n
from axis_motions
join motion_numbers using (motion_id)
order by window_id, axis, rank, supported_by
