-- One row per window and member.
select window_id, mp_id, mp_name, party, round(columns(['x', 'y']), 4), count_recorded, count_dissents,
from mp_positions
order by window_id, party, mp_name, mp_id
