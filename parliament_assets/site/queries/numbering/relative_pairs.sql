-- One row per motion and close relative, by their numbers.
select
    own.n,
    other.n as other_n,
    rank,
    coalesce(closeness, text_similarity) as closeness,
    vote_similarity,
    (least(motion_id, neighbor_id), greatest(motion_id, neighbor_id)) in (
        select (least(motion_id, earlier_id), greatest(motion_id, earlier_id)) from recurrences where is_firm
    ) as is_recurrence,
from related_motions
join motion_numbers as own using (motion_id)
join (select motion_id as neighbor_id, n from motion_numbers) as other using (neighbor_id)
where is_close is not false
order by own.n, rank
