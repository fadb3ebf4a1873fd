-- Each motion for which the source lists a file has its text. Those that failed
-- are tried again each night for 90 days, and by every build.
-- on: motion_texts
-- severity: warning
select motions.date, coalesce(motions.case_number, motion_id) as motion, motion_texts.problem
from motion_texts
inner join motions using (motion_id)
where motion_texts.source = 'subject' and motion_texts.problem is not null
