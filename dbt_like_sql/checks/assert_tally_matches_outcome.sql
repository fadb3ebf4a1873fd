-- A vote is adopted when most seats are for it. The declared outcome stands where
-- they differ: the Kamer has miscounted, and the source can lack a vote row.
-- on: motion_controversy
-- severity: warning
select
    motions.date,
    coalesce(case_number, motion_id) as motion,
    concat(outcome, ' at ', motions.seats_for, '-', motions.seats_against) as result,
from motion_controversy
inner join motions using (motion_id)
where contradicts_tally
