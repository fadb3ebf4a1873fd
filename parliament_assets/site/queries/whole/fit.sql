select window_id, sample, count_choices, round(columns(['correct', 'apre', 'gmp']), 4)
from window_fit
order by window_id, sample
