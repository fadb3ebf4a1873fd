-- One row per motion, oldest first.
select
    motion_id,
    row_number() over (order by date, dossier, paper_number, case_number, motion_id)::integer - 1 as n,
from motions
order by n
