-- One row per week of the feed, the latest first, with the first votes of its two leading lists.
with latest as (
    select * exclude (first_n, shard) from week_counts order by week desc limit 26
),

listed as (
    select
        week,
        is_closest,
        is_against_advice,
        struct_pack(
            rank, motion_id, motions.window_id, title, outcome, is_adopted, count_for, count_against,
            is_doubtful := differs_from_declared or contradicts_tally
        ) as vote,
    from week_votes
    semi join latest using (week)
    join motions using (motion_id)
    left join motion_controversy using (motion_id)
    where is_closest or is_against_advice
),

lists as (
    select
        week,
        list_sort(list(vote) filter (is_closest))[:3] as closest,
        list_sort(list(vote) filter (is_against_advice))[:3] as against_advice,
    from listed
    group by week
)

from latest left join lists using (week) order by week desc
