-- One row per window, axis, end and rank: the five votes whose split follows the axis
-- most closely, and that the parties at that end voted for.
-- key: window_id, axis, supported_by, rank
-- column window_id
-- column axis VARCHAR: x or y.
-- column supported_by VARCHAR: The end that voted for: left or right on x, down or up on y.
-- column rank INTEGER: 1 is the closest. Of votes with the same split, the earlier comes first.
-- column motion_id
-- column date
-- column title VARCHAR: What was voted on.
-- column correlation DOUBLE: Between the parties' votes and their positions on the axis.
with correlations as (
    unpivot (select window_id, motion_id, correlation_x as x, correlation_y as y from motion_positions)
    on x, y into name axis value correlation
),

ends as (
    select
        correlations.*,
        motions.date,
        motions.title,
        case
            when axis = 'x' then if(correlation < 0, 'left', 'right')
            else if(correlation < 0, 'down', 'up')
        end as supported_by,
    from correlations
    inner join motions using (motion_id)
    where correlation != 0
),

final as (
    select
        *,
        row_number() over (
            partition by window_id, axis, supported_by order by round(abs(correlation), 6) desc, date, motion_id
        ) as rank,
    from ends
    qualify rank <= 5
)

select * from final order by window_id, axis, supported_by, rank
