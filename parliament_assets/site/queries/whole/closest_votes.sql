-- The 25 closest votes of each period, and all that are as close as the last of those. The closest come first.
with votes as not materialized (
    from motion_controversy join period_days using (date)
),

periods as (
    select period, max(controversy, 25)[-1] as least_controversy, count(*) as count_votes from votes group by period
)

select period, n, margin, round(controversy, 4) as controversy, count_votes,
from votes
join periods using (period)
join motion_numbers using (motion_id)
where votes.controversy >= least_controversy
order by period, votes.controversy desc, n
