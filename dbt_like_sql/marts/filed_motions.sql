-- One row per decided motion with a known first submitter: who filed it, and where its backers stand.
-- key: motion_id
-- column motion_id
-- column window_id
-- column date
-- column periods VARCHAR[]: Its year, and the chamber's term by the year of its election, such as term-2023.
-- column counts_filed INTEGER[]: For each of `periods`, all decided motions that the member filed in it.
-- column mp_id
-- column mp_name
-- column party
-- column dossier VARCHAR: Its dossier's number, else that dossier's title, else its day.
-- column backers_x DOUBLE: As in motion_positions; 0 if nobody dissented. Null without a compass.
-- column backers_y DOUBLE: Likewise.
with filed as (
    select motion_id, window_id, date, mp_id, mp_name, party
    from motion_submitters
    where is_first and mp_id is not null
    qualify position = min(position) over (partition by motion_id)
),

terms as (
    select installed_on, 'term-' || year(date) as term from elections
),

placed as (
    select distinct window_id, 0 as middle from motion_positions where backers_x is not null
),

final as (
    select
        filed.*,
        list_filter([year(filed.date)::varchar, term], lambda period: period is not null) as periods,
        [
            count(*) over (partition by filed.mp_id, year(filed.date)), count(*) over (partition by filed.mp_id, term)
        ][:len(periods)] as counts_filed,
        coalesce(motions.dossier, motions.dossier_title, filed.date::varchar) as dossier,
        coalesce(backers_x, middle) as backers_x,
        coalesce(backers_y, middle) as backers_y,
    from filed
    inner join motions using (motion_id)
    left join motion_positions using (motion_id)
    left join placed on filed.window_id = placed.window_id
    asof left join terms on filed.date >= terms.installed_on
)

select * from final order by date, motion_id
