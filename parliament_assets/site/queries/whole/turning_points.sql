-- One row per turning point, with the votes behind it in their order of weight.
with behind as (
    select party, date, list(n order by place) as motions,
    from (
        select party, date, unnest(motion_ids) as motion_id, generate_subscripts(motion_ids, 1) as place
        from turning_points
    )
    join (select motion_id, n from motion_numbers) using (motion_id)
    group by all
)

select
    party,
    date,
    year(date) || '-Q' || quarter(date) as window_id,
    date_by_votes,
    earliest_date,
    latest_date,
    is_gradual,
    round(columns(['dx', 'dy', 'dx_margin', 'dy_margin', 'distance']), 4),
    direction,
    count_votes_before,
    count_votes_after,
    event_date,
    (select min(cabinet) from cabinet_parties where fell_on = event_date) as fallen_cabinet,
    closer_to,
    further_from,
    coalesce(motions, []) as motions,
from turning_points
left join directions using (dx, dy, dx_margin, dy_margin)
left join behind using (party, date)
order by date, party
