-- One row per window and party.
select
    window_id,
    party,
    round(columns(['x', 'y', 'region_major', 'region_minor', 'region_angle']), 4),
    seats,
    is_gone,
    last_seats,
    count_votes,
from party_positions
order by window_id, x, party
