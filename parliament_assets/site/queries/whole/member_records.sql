-- One row per member and party, over all years; those with dissent first.
with seats as (
    select
        mp_id,
        party,
        max(mp_name) as mp_name,
        min(entry_date) as entry_date,
        if(bool_or(exit_date is null), null, max(exit_date)) as exit_date,
    from mp_metadata
    where not coalesce(is_reversed, false)
        and coalesce(entry_date <= (select max(date) from motions), true)
        and coalesce(exit_date >= (select min(date) from motions), true)
    group by mp_id, party
),

dissent as (
    select mp_id, party, sum(columns(['count_votes', 'count_rebellions'])) from mp_rebels group by all
),

rebellions as (
    select mp_id, party, list(n order by n desc) as motions,
    from (select mp_id, party, unnest(motion_ids) as motion_id from mp_rebels)
    join motion_numbers using (motion_id)
    group by all
),

success as (
    select mp_id, party, max(mp_name) as submitter, sum(columns(['count_submitted', 'count_adopted'])),
    from mp_success
    group by mp_id, party
)

select * replace (coalesce(motions, []) as motions)
from seats
left join dissent using (mp_id, party)
left join rebellions using (mp_id, party)
left join success using (mp_id, party)
order by party, coalesce(count_rebellions, 0) desc, count_submitted desc nulls last, mp_name, mp_id
