-- What a list shows of a motion.
with sides as (
    select
        motion_id,
        list_sort(list(number) filter (vote = 'voor')) as parties_for,
        list_sort(list(number) filter (vote = 'tegen')) as parties_against,
    from party_votes
    join party_numbers using (party)
    group by motion_id
)

select
    n,
    motion_id,
    motions.window_id,
    motions.date,
    kind,
    title,
    case_number,
    paper,
    list_filter(
        list_concat(case_numbers, papers, []), lambda name: not list_contains([case_number, paper], name)
    ) as other_numbers,
    dossier_title,
    outcome,
    is_adopted,
    motions.seats_for,
    motions.seats_against,
    count_for,
    count_against,
    case when differs_from_declared then 'count' when contradicts_tally then 'outcome' end as mismatch,
    coalesce([[coalesce(name_of[one.mp_id], one.name), one.party, one.mp_id] for one in submitters], []) as submitters,
    topic_id,
    coalesce(parties_for, []) as parties_for,
    coalesce(parties_against, []) as parties_against,
from motions
join motion_numbers using (motion_id)
left join motion_controversy using (motion_id)
cross join (select map(list(mp_id), list(mp_name)) as name_of from mp_names)
left join sides using (motion_id)
left join motion_topics using (motion_id)
order by n
