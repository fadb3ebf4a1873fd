-- One row per quarter that was built or has votes: how it was fitted, and what it lacks.
with coverage as (
    select
        motions.window_id,
        count(*) as count_motions,
        count(kind) as with_kind,
        count(*) filter (kind = 'motion') as motions,
        count(*) filter (kind = 'amendment') as amendments,
        count(*) filter (kind = 'bill') as bills,
        count(body) as count_texts,
        count(*) filter (len(submitters) > 0) as count_with_submitter,
        count(*) filter (len(submitters) > 1) as with_cosigner,
        count(*) filter (is_roll_call) as roll_calls,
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
),

placed as (
    select distinct window_id, true as is_placed from party_positions
)

select
    window_id,
    windows.status,
    coalesce(coverage.count_motions, 0) as count_motions,
    count_contested,  -- of the year up to its end, if it is pooled
    coalesce(count_texts, 0) as count_texts,
    coalesce(count_with_submitter, 0) as count_with_submitter,
    coalesce(count_members, 0) as count_members,
    first_n,
    first_day,
    last_day,
    coalesce(motions, 0) as count_kind_motion,
    coalesce(amendments, 0) as count_amendments,
    coalesce(bills, 0) as count_bills,
    coalesce(roll_calls, 0) as count_roll_calls,
    -- Where most votes are of no known kind, no kind is said to be missing.
    list_filter([
        if(coverage.count_motions is null, 'votes', null),
        if(2 * with_kind < coverage.count_motions, 'kinds', null),
        if(2 * with_kind >= coverage.count_motions and motions = 0, 'motions', null),
        if(2 * with_kind >= coverage.count_motions and amendments = 0, 'amendments', null),
        if(2 * with_kind >= coverage.count_motions and bills = 0, 'bills', null),
        if(count_with_submitter = 0, 'submitters', null),
        if(count_with_submitter > 0 and 2 * count_with_submitter < coverage.count_motions, 'most_submitters', null),
        if(2 * count_with_submitter >= coverage.count_motions and with_cosigner = 0, 'cosigners', null),
        if(count_texts = 0, 'texts', null),
        if(is_placed and count_members is null, 'members', null),
        if(coverage.count_motions > 0 and is_placed is null, 'compass', null),
        if(windows.status = 'pooled', 'contested', null)
    ], lambda gap: gap is not null) as gaps,
from windows
full join coverage using (window_id)
left join members using (window_id)
left join placed using (window_id)
order by window_id
