-- The rest of a motion's page. Inner rows are plain lists, to keep the files small.
with seats as (
    select
        motion_id,
        list_sort(list([number, seats_for, seats_against, party_size, is_mistake::integer])) as seats,
    from party_votes
    join party_numbers using (party)
    group by motion_id
),

recorded as (
    select
        motion_id,
        list_sort(list([
            mp_votes.mp_name, mp_votes.party, mp_votes.vote, if(is_mistake, 'mistake', null), mp_id
        ])) as recorded,
        bool_or(is_on_presidium) as is_on_presidium,
    from mp_votes
    left join recorded_votes using (motion_id, mp_id)
    where is_recorded
    group by motion_id
),

relatives as (
    select
        n,
        list_sort(list([
            other_n, rank, round(100 * closeness)::integer, round(100 * vote_similarity)::integer, is_firm::integer
        ])) as relatives,
    from relative_pairs
    group by n
),

kin as materialized (
    select motion_id, n, family, coalesce(case_ids, [coalesce(case_id, case_number)]) as cases
    from motion_families
    join motions using (motion_id)
    join motion_numbers using (motion_id)
),

-- The other votes on its case, marked 1, and those on its other versions.
versions as (
    select own.motion_id, list_sort(list([other.n, list_has_any(own.cases, other.cases)::integer])) as versions,
    from kin as own
    join kin as other on own.family = other.family and own.n != other.n
    group by own.motion_id
)

select
    url,
    dossier,
    case_type,
    cabinet_advice,
    is_roll_call,
    is_on_presidium,
    seats_absent,
    round(columns(['intercept', 'slope_x', 'slope_y']), 3),
    coalesce(mispredicted, []) as mispredicted,
    coalesce(seats, []) as seats,
    coalesce(recorded, []) as recorded,
    coalesce(relatives, []) as relatives,
    relative_sides,
    coalesce(versions, []) as versions,
from motions
join motion_numbers using (motion_id)
left join motion_positions using (motion_id)
left join seats using (motion_id)
left join recorded using (motion_id)
left join versions using (motion_id)
left join relatives using (n)
join relative_sides using (n)
order by n
