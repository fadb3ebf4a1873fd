-- A vote is adopted when most seats are for it. The declared outcome stands where
-- they differ: the Kamer has miscounted, and the source can lack a vote row.
-- on: motions
-- severity: warning
select
    date,
    coalesce(case_number, motion_id) as motion,
    concat(outcome, ' at ', seats_for, '-', seats_against) as result,
from motions
where is_adopted <> (seats_for > seats_against)
