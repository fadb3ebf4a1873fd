-- One row per period and member who filed a motion in it: where the backers of their
-- motions stand, seen from the chamber's middle. It reflects portfolio as well as
-- conviction, and is not on the scale of party_positions.
-- key: period, mp_id
-- column period VARCHAR: A year, or a term by the year of its election, such as term-2023.
-- column mp_id
-- column mp_name
-- column party VARCHAR: The party for which they filed most of them.
-- column count_motions INTEGER: Decided motions that they filed as first submitter, in quarters with a compass.
-- column count_dossiers INTEGER: The dossiers of those.
-- column x DOUBLE: Mean backers_x of those motions. Null under 5 motions or 3 dossiers.
-- column x_se DOUBLE: Its standard error, with the dossier as the unit.
-- column y DOUBLE: Likewise for backers_y.
-- column y_se DOUBLE: Its standard error.
-- column colleagues_x DOUBLE: Mean backers_x of the motions of the rest of their party. Null if that filed under 5.
-- column colleagues_y DOUBLE: Likewise for backers_y.
with filed as (
    select *, unnest(periods) as period from filed_motions where backers_x is not null
),

compared as (
    select
        *,
        count(*) over own as count_own,
        count(*) over whole_party - count_own as count_others,
        (sum(backers_x) over whole_party - sum(backers_x) over own) / count_others as others_x,
        (sum(backers_y) over whole_party - sum(backers_y) over own) / count_others as others_y,
        var_pop(backers_x) over whole_party as usual_x,
        var_pop(backers_y) over whole_party as usual_y,
        backers_x - avg(backers_x) over (partition by period, mp_id) as miss_x,
        backers_y - avg(backers_y) over (partition by period, mp_id) as miss_y,
    from filed
    window whole_party as (partition by period, party), own as (partition by period, party, mp_id)
),

dossiers as (
    select period, mp_id, sum(miss_x) as miss_x, sum(miss_y) as miss_y from compared group by period, mp_id, dossier
),

scatters as (
    select
        period,
        mp_id,
        count(*) as count_dossiers,
        count(*) * var_samp(miss_x) as scatter_x,
        count(*) * var_samp(miss_y) as scatter_y,
    from dossiers
    group by all
),

members as (
    select
        period,
        mp_id,
        arg_max(mp_name, (date, motion_id)) as mp_name,
        arg_max(party, (count_own, date, motion_id)) as party,
        count(*) as count_motions,
        avg(backers_x) as mean_x,
        avg(backers_y) as mean_y,
        sum(usual_x) as usual_x,
        sum(usual_y) as usual_y,
        median(count_others) >= 5 as has_colleagues,
        if(has_colleagues, avg(others_x) filter (count_others >= 5), null) as colleagues_x,
        if(has_colleagues, avg(others_y) filter (count_others >= 5), null) as colleagues_y,
    from compared
    group by all
),

-- A few dossiers can agree by chance, so the error is never less than the party's motions make usual.
final as (
    select
        * replace (round(colleagues_x, 6) as colleagues_x, round(colleagues_y, 6) as colleagues_y),
        count_motions >= 5 and count_dossiers >= 3 as has_enough,
        if(has_enough, round(mean_x, 6), null) as x,
        if(has_enough, round(mean_y, 6), null) as y,
        if(has_enough, round(sqrt(greatest(scatter_x, usual_x)) / count_motions, 6), null) as x_se,
        if(has_enough, round(sqrt(greatest(scatter_y, usual_y)) / count_motions, 6), null) as y_se,
    from members
    inner join scatters using (period, mp_id)
)

select * from final order by period, mp_id
