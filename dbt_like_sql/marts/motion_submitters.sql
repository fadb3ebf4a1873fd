-- One row per decided motion and known submitter. Amendments and bills are left out,
-- and a motion that was voted on twice counts once, by the last vote that decided it.
-- key: motion_id, position
-- column motion_id
-- column window_id
-- column date
-- column position INTEGER: Their place among the submitters, from 1.
-- column mp_id
-- column mp_name
-- column party
-- column is_first BOOLEAN: They submitted it; the others signed with them.
-- column is_adopted BOOLEAN: Whether it was adopted.
with decided as (
    select motion_id, window_id, date, is_adopted, submitters
    from motions
    where kind = 'motion' and is_adopted is not null
    qualify row_number() over (partition by coalesce(case_id, motion_id) order by date desc, day_order desc) = 1
),

signers as (
    select
        * exclude (submitters),
        generate_subscripts(submitters, 1) as position,
        unnest(submitters, recursive := true),
    from decided
),

final as (
    select signers.*, coalesce(mp_names.mp_name, signers.name) as mp_name
    from signers
    left join mp_names using (mp_id)
)

select * from final order by date, motion_id, position
