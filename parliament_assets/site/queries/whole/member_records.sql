-- One row per member and party by its latest name, over all years; those with dissent on most days first.
with all_seats as (
    select mp_id, coalesce(latest_name, party) as party, entry_date, exit_date,
    from mp_metadata
    left join party_names using (party)
    where not coalesce(is_reversed, false)
),

-- A calendar year without a seat starts a new span of years.
spans as (
    select mp_id, party, span, min(year(entry_date)) as first_year, max(coalesce(year(exit_date), 9999)) as last_year,
    from (
        select *, sum(is_new::integer) over (partition by mp_id, party order by entry_date, exit_date) as span,
        from (
            select
                *,
                coalesce(year(entry_date) > 1 + max(coalesce(year(exit_date), 9999)) over earlier, true) as is_new,
            from all_seats
            window earlier as (
                partition by mp_id, party order by entry_date, exit_date
                rows between unbounded preceding and 1 preceding
            )
        )
    )
    group by all
),

years as (
    select
        mp_id,
        party,
        string_agg(
            concat(first_year, if(last_year = first_year, '', concat('–', nullif(last_year, 9999)))), ', ' order by span
        ) as years,
    from spans
    group by all
),

seats as (
    select
        mp_id,
        party,
        min(entry_date) as entry_date,
        if(bool_or(exit_date is null), null, max(exit_date)) as exit_date,
    from all_seats
    group by all
    having bool_or(
        coalesce(entry_date <= (select max(date) from motions), true)
        and coalesce(exit_date >= (select min(date) from motions), true)
    )
),

dissent as (
    select mp_id, latest_name as party, sum(columns(['count_votes', 'count_rebellions', 'count_days'])),
    from mp_rebels
    join party_names using (party)
    group by all
),

rebellions as (
    select mp_id, latest_name as party, list(n order by n desc) as motions,
    from (select mp_id, party, unnest(motion_ids) as motion_id from mp_rebels)
    join party_names using (party)
    join motion_numbers using (motion_id)
    group by all
),

success as (
    select mp_id, latest_name as party, sum(columns(['count_submitted', 'count_adopted'])),
    from mp_success
    join party_names using (party)
    group by all
)

select * replace (coalesce(motions, []) as motions)
from seats
left join years using (mp_id, party)
left join (select mp_id, mp_name from mp_names) using (mp_id)
left join dissent using (mp_id, party)
left join rebellions using (mp_id, party)
left join success using (mp_id, party)
order by party, coalesce(count_days, 0) desc, count_submitted desc nulls last, mp_name, mp_id
