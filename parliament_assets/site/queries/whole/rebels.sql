-- One row per window and member who ever left the party's line, so that their loyal windows count too.
select window_id, mp_id, mp_name, party, columns('^count_')
from mp_rebels
qualify sum(count_rebellions + count_mistakes) over (partition by mp_id) > 0
order by window_id, mp_name, mp_id, party
