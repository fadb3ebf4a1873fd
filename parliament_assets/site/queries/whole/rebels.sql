-- One row per window and member who ever rebelled, so that their loyal windows count too.
select window_id, mp_id, mp_name, party, count_votes, count_rebellions,
from mp_rebels
qualify sum(count_rebellions) over (partition by mp_id, party) > 0
order by window_id, mp_name, mp_id, party
