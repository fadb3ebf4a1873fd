-- Each usable quarter is aligned to the usable one before it, no quarter between
-- the first and the last is left out, and none was built from rows that have changed.
-- on: svd_vectors
with built as (
    select make_date(window_id[:4]::integer, 3 * window_id[-1]::integer - 2, 1) as first_day
    from internal.ledger
    where name = 'motions'
),

left_out as (
    select unnest(generate_series(min(first_day), max(first_day), interval 3 months))::date as first_day
    from built
    except
    select first_day from built
),

links as (
    select *, lag(window_id) over (order by window_id) as previous_window_id
    from window_alignments
    where status <> 'skipped'
)

select concat(year(first_day), '-Q', quarter(first_day)) as window_id, 'was never built' as problem
from left_out
union all
select window_id, concat('is not aligned to ', coalesce(previous_window_id, 'a stored quarter'))
from links
where status = 'unanchored' or anchor_window_id is distinct from previous_window_id
union all
select window_id, 'is stale' from stale_windows
