-- One row per window and party: how the motions of its members fared. A motion counts
-- once per party, and not at all where the source names no submitter.
-- key: window_id, party
-- column window_id
-- column party
-- column count_submitted INTEGER: Decided motions with a member as the first submitter.
-- column count_adopted INTEGER: Those that were adopted.
-- column success DOUBLE: count_adopted / count_submitted; null if it only signed with others.
-- column count_signed INTEGER: Decided motions with a member among the submitters, first or not.
-- column count_signed_adopted INTEGER: Those that were adopted.
with signatures as (
    select window_id, party, is_adopted, bool_or(is_first) as is_first
    from motion_submitters
    where party is not null
    group by window_id, party, motion_id, is_adopted
),

final as (
    select
        window_id,
        party,
        count(*) filter (is_first) as count_submitted,
        count(*) filter (is_first and is_adopted) as count_adopted,
        count_adopted / nullif(count_submitted, 0) as success,
        count(*) as count_signed,
        count(*) filter (is_adopted) as count_signed_adopted,
    from signatures
    group by window_id, party
)

select * from final order by window_id, party
