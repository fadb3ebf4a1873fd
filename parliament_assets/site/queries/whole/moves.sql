-- One row per step of a party, with the votes behind a real one in their order of weight.
with behind as (
    select window_id, party, from_party, list(n order by place) as motions,
    from (
        select *, unnest(motion_ids) as motion_id, generate_subscripts(motion_ids, 1) as place
        from party_moves
    )
    join motion_numbers using (motion_id)
    group by all
)

select
    window_id,
    party,
    from_window_id,
    from_party,
    link,
    round(columns(['dx', 'dy', 'distance', 'threshold']), 4),
    direction,
    is_real,
    coalesce(motions, []) as motions,
from party_moves
left join (from directions where dx_margin = 0 and dy_margin = 0) using (dx, dy)
left join behind using (window_id, party, from_party)
order by window_id, party, from_party
