-- One row per window, member and party: how their motions fared.
-- key: window_id, mp_id, party
-- column window_id
-- column mp_id
-- column mp_name
-- column party
-- column count_submitted INTEGER: Decided motions with them as the first submitter.
-- column count_adopted INTEGER: Those that were adopted.
-- column success DOUBLE: count_adopted / count_submitted; null if they only signed with others.
-- column count_signed INTEGER: Decided motions with them among the submitters, first or not.
-- column count_signed_adopted INTEGER: Those that were adopted.
with signatures as (
    select * from motion_submitters where mp_id is not null
),

final as (
    select
        window_id,
        mp_id,
        party,
        max(mp_name) as mp_name,
        count(*) filter (is_first) as count_submitted,
        count(*) filter (is_first and is_adopted) as count_adopted,
        count_adopted / nullif(count_submitted, 0) as success,
        count(*) as count_signed,
        count(*) filter (is_adopted) as count_signed_adopted,
    from signatures
    group by window_id, mp_id, party
)

select * from final order by window_id, party, mp_id
