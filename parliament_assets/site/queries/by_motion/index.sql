-- What a list shows of a motion.
with sides as (
    select
        motion_id,
        list_sort(list(number) filter (vote = 'voor')) as parties_for,
        list_sort(list(number) filter (vote = 'tegen')) as parties_against,
        list_sort(list(number) filter (is_mistake)) as parties_mistaken,
    from party_votes
    join party_numbers using (party)
    group by motion_id
),

signatures as (
    select motion_id, unnest(submitters) as one, generate_subscripts(submitters, 1) as place from motions
),

signers as (
    select motion_id, list([coalesce(mp_name, one.name), one.party, one.mp_id] order by place) as named
    from signatures
    left join mp_names on mp_names.mp_id = one.mp_id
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
    dossier,
    list_sort(list_distinct(
        coalesce([link.dossier for link in dossier_links if link.dossier is distinct from dossier], [])
    )) as other_dossiers,
    dossier_title,
    cabinet_advice,
    is_roll_call,
    outcome,
    is_adopted,
    motions.seats_for,
    motions.seats_against,
    count_for,
    count_against,
    case when differs_from_declared then 'count' when contradicts_tally then 'outcome' end as mismatch,
    coalesce(named, []) as submitters,
    topic_id,
    coalesce(parties_for, []) as parties_for,
    coalesce(parties_against, []) as parties_against,
    coalesce(parties_mistaken, []) as parties_mistaken,
from motions
join motion_numbers using (motion_id)
left join motion_controversy using (motion_id)
left join signers using (motion_id)
left join sides using (motion_id)
left join motion_topics using (motion_id)
order by n
