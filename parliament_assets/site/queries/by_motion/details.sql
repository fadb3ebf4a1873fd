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
        list_sort(list([mp_votes.mp_name, mp_votes.party, mp_votes.vote, if(is_mistake, 'mistake', null)])) as recorded,
    from mp_votes
    left join recorded_votes using (motion_id, mp_id)
    where is_recorded
    group by motion_id
),

relatives as (
    select
        n,
        list_sort(list([
            rank, other_n, round(100 * closeness)::integer, round(100 * vote_similarity)::integer, is_recurrence::integer
        ])) as relatives,
    from relative_pairs
    group by n
)

select
    url,
    dossier,
    case_type,
    cabinet_advice,
    is_roll_call,
    seats_absent,
    round(columns(['intercept', 'slope_x', 'slope_y']), 3),
    coalesce(mispredicted, []) as mispredicted,
    coalesce(seats, []) as seats,
    coalesce(recorded, []) as recorded,
    coalesce(relatives, []) as relatives,
    relative_sides,
from motions
join motion_numbers using (motion_id)
left join motion_positions using (motion_id)
left join seats using (motion_id)
left join recorded using (motion_id)
left join relatives using (n)
join relative_sides using (n)
order by n
