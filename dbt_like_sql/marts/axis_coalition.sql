-- One row per window and axis: how far the axis coincides with being in the cabinet.
-- A party that joined or left counts for the share of its votes cast while in it.
-- key: window_id, axis
-- column window_id
-- column axis VARCHAR: x or y.
-- column correlation DOUBLE: Between the parties' positions and their being in the cabinet. Null if all or none are.
-- column count_parties INTEGER: Parties with a position.
-- column count_governing INTEGER: Those that cast any vote while in the cabinet.
with positions as (
    unpivot (select window_id, party, x, y from party_positions) on x, y into name axis value position
),

final as (
    select
        window_id,
        axis,
        nullif(corr(position, membership.count_governing / membership.count_votes), 'nan') as correlation,
        count(*) as count_parties,
        count(*) filter (membership.count_governing > 0) as count_governing,
    from positions
    inner join coalition_membership as membership using (window_id, party)
    group by all
)

select * from final order by window_id, axis
