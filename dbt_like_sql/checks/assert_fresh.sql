-- The source was read in the last two days, up to the running quarter. The Kamer
-- has long recesses, so the date of the last vote says little.
-- on: motions
-- severity: warning
select concat('the source was last read on ', read_at::date) as problem
from source_reading
where read_at < now() - interval 2 days
union all
select concat('the warehouse ends at ', last_window_id, ', before ', running_window_id)
from source_reading
where last_window_id < running_window_id
