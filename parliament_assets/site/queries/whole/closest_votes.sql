-- The closest votes of each window, which hold those of any longer period. The closest come first.
select window_id, n, margin, round(controversy, 4) as controversy,
from motion_controversy
join motion_numbers using (motion_id)
qualify row_number() over (partition by window_id order by motion_controversy.controversy desc, n) <= 25
order by motion_controversy.controversy desc, n
