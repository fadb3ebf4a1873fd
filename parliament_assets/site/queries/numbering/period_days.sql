-- One row per day with votes and period that holds it, by the period's key in an address.
with days as (
    select distinct date, window_id from motions
),

cabinets as (
    select cabinet, min(first_day) as first_day, max(last_day) as last_day from cabinet_names group by cabinet
)

select date, unnest(['all', year(date)::varchar, window_id]) as period from days
union all
select date, cabinet from days join cabinets on date between first_day and last_day
