-- One row per window whose parties could not be turned onto their earlier places: the
-- Procrustes disparity is far above that of the windows before it.
-- key: window_id
-- column window_id
-- column anchor_window_id VARCHAR: The window that it was aligned to.
-- column disparity DOUBLE: Squared distance left between the anchors, as a share of their spread.
-- column usual_disparity DOUBLE: The median of the earlier windows.
-- column count_contested INTEGER: Contested votes in the thinner of the two windows. With few, the shift may be noise.
-- column movers VARCHAR[]: The parties whose move into it is real, the longest move first.
with alignments as (
    select
        *,
        median(disparity) over (order by window_id rows between unbounded preceding and 1 preceding) as usual_disparity,
    from window_alignments
),

real_moves as (
    select window_id, party, max(distance) as distance from party_moves where is_real group by all
),

movers as (
    select window_id, list(party order by distance desc, party) as movers from real_moves group by all
),

final as (
    select
        alignments.window_id,
        anchor_window_id,
        disparity,
        usual_disparity,
        least(windows.count_contested, anchor.count_contested) as count_contested,
        coalesce(movers, []) as movers,
    from alignments
    inner join windows using (window_id)
    left join movers using (window_id)
    inner join windows as anchor on alignments.anchor_window_id = anchor.window_id
    where is_unusual
)

select * from final order by window_id
