-- One row per week with votes: all that its sentences and its entry in the feed count.
with votes as (
    select
        week,
        min(n) as first_n,
        first_n // 2000 as shard,
        list_sort(list(distinct motions.date)) as days,
        count(*) as count_votes,
        count(*) filter (is_close) as count_close,
        count(*) filter (is_closest) as count_closest,
        count(cabinet_advice) as count_with_advice,
        count(*) filter (is_advised_against) as count_advised_against,
        count(*) filter (is_against_advice) as count_against_advice,
        count(*) filter (is_adopted and cabinet_advice is null) as count_adopted_without_advice,
        count(*) filter (motion_id in (select motion_id from alliance_votes where kind = 'coalition')) as count_splits,
        count(*) filter (motion_id in (select motion_id from reversals)) as count_reversed,
        count(*) filter (is_roll_call) as count_roll_calls,
    from week_votes
    join motions using (motion_id)
    join motion_numbers using (motion_id)
    group by week
),

cabinets as (
    select week, list(cabinet order by since, cabinet) as cabinets from week_cabinets group by week
),

dissent as (
    select week, count(distinct mp_id) as count_dissenters
    from recorded_votes
    join week_votes using (motion_id)
    where is_rebellion
    group by week
)

select * replace (coalesce(cabinets, []) as cabinets, coalesce(count_dissenters, 0) as count_dissenters)
from votes
join week_outcomes using (week)
left join cabinets using (week)
left join dissent using (week)
order by week
