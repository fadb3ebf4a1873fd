-- One row per two votes on the same request between which a party changed sides; the latest first. It holds all that
-- is shown of both, so that a list loads no motions.
with pairs as (
    select
        motion_id,
        earlier_id,
        list_sort(list(struct_pack(vote, party, is_governing, earlier_party, was_governing))) as turns,
    from reversals
    group by all
),

votes as materialized (
    select
        motion_id,
        n,
        struct_pack(
            motion_id, window_id, date, case_number, paper, outcome, is_adopted, request, is_quoted,
            submitter := submitters[1].party
        ) as vote,
    from reversed_requests
    join motions using (motion_id)
    join motion_numbers using (motion_id)
)

select earlier.vote as earlier, later.vote as later, turns,
from pairs
join votes as later using (motion_id)
join votes as earlier on earlier.motion_id = earlier_id
order by later.n desc, earlier.n desc
