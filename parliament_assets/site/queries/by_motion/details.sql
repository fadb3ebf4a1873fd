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
        related_motions.motion_id,
        list_sort(list([rank, n, round(text_similarity::double, 2), round(vote_similarity::double, 2)])) as relatives,
    from related_motions
    join motion_numbers on motion_numbers.motion_id = neighbor_id
    group by all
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
from motions
join motion_numbers using (motion_id)
left join motion_positions using (motion_id)
left join seats using (motion_id)
left join recorded using (motion_id)
left join relatives using (motion_id)
order by n
