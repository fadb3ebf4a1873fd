-- One row per motion and close relative or recurrence, by their numbers. A recurrence need not have a rank.
with relatives as (
    select motion_id, neighbor_id, rank, coalesce(closeness, text_similarity) as closeness, vote_similarity,
    from related_motions
    where is_close is not false
),

recurring as (
    select motion_id, earlier_id as neighbor_id, is_firm from recurrences
    union all
    select earlier_id, motion_id, is_firm from recurrences
)

select own.n, other.n as other_n, rank, closeness, vote_similarity, is_firm,
from relatives
full join recurring using (motion_id, neighbor_id)
join motion_numbers as own using (motion_id)
join (select motion_id as neighbor_id, n from motion_numbers) as other using (neighbor_id)
order by own.n, other.n
