-- One row per period, member and other member who signed a motion that the first one filed.
-- key: period, mp_id, cosigner_id
-- column period VARCHAR: A year, or a term by the year of its election, such as term-2023.
-- column mp_id
-- column cosigner_id VARCHAR: The member who signed with them.
-- column cosigner_name VARCHAR: That member's name.
-- column cosigner_party VARCHAR: That member's party at the last of those motions.
-- column count_motions INTEGER: The motions that they signed.
-- column count_filed INTEGER: All decided motions that the first member filed in the period.
with filed as (
    select motion_id, mp_id, unnest(periods) as period, unnest(counts_filed) as count_filed from filed_motions
),

final as (
    select
        period,
        filed.mp_id,
        count_filed,
        signers.mp_id as cosigner_id,
        arg_max(signers.mp_name, (date, motion_id)) as cosigner_name,
        arg_max(signers.party, (date, motion_id)) as cosigner_party,
        count(distinct motion_id) as count_motions,
    from filed
    inner join motion_submitters as signers using (motion_id)
    where signers.mp_id != filed.mp_id
    group by all
)

select * from final order by period, mp_id, cosigner_id
