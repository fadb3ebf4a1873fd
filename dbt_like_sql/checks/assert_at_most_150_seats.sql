-- The chamber has 150 seats. More means that some votes count twice.
-- on: motions
select date, motion_id, concat(seats_for + seats_against + seats_absent, ' seats') as seats
from motions
where seats_for + seats_against + seats_absent > 150
