-- One row per quarter that was built or has votes: how it was fitted, and what it lacks.
with coverage as (
    select
        motions.window_id,
        count(*) as count_motions,
        count(body) as count_texts,
        count(*) filter (len(submitters) > 0) as count_with_submitter,
        count(*) filter (is_roll_call) as count_roll_calls,
        min(n) as first_n,
        min(date) as first_day,
        max(date) as last_day,
    from motions
    join motion_numbers using (motion_id)
    left join motion_texts using (motion_id)
    group by all
),

members as (
    select window_id, count(*) as count_members from mp_positions group by all
)

select
    window_id,
    windows.status,
    reason,
    coalesce(coverage.count_motions, 0) as count_motions,
    count_contested,
    coalesce(count_texts, 0) as count_texts,
    coalesce(count_with_submitter, 0) as count_with_submitter,
    coalesce(count_roll_calls, 0) as count_roll_calls,
    coalesce(count_members, 0) as count_members,
    first_n,
    first_day,
    last_day,
from windows
full join coverage using (window_id)
left join members using (window_id)
order by window_id
