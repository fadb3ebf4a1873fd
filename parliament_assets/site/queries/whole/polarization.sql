select window_id, count_votes, count_coalition_votes, round(columns(['polarization', 'coalition_distance']), 4)
from window_polarization
order by window_id
