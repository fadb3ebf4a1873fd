-- One row per motion, in the order of voting.
select
    motion_id,
    row_number() over (order by date, day_order)::integer - 1 as n,
from motions
order by n
