-- One row per period, member and party from which anyone signed a motion that the member filed.
-- key: period, mp_id, cosigner_party
-- column period VARCHAR: A year, or a term by the year of its election, such as term-2023.
-- column mp_id
-- column cosigner_party VARCHAR: The party of those who signed with them; it may be their own.
-- column count_motions INTEGER: The motions that one or more of its members signed.
-- column count_filed INTEGER: All decided motions that the member filed in the period.
with filed as (
    select motion_id, mp_id, unnest(periods) as period, unnest(counts_filed) as count_filed from filed_motions
),

final as (
    select
        period,
        filed.mp_id,
        count_filed,
        arg_max(signers.party, (date, motion_id)) as cosigner_party,
        count(distinct motion_id) as count_motions,
    from filed
    inner join motion_submitters as signers using (motion_id)
    left join party_names using (party)
    where signers.mp_id is distinct from filed.mp_id and signers.party is not null
    group by period, filed.mp_id, count_filed, coalesce(latest_name, signers.party)
)

select * from final order by period, mp_id, cosigner_party
