-- One row per member or other submitter that the source gives an id: the one name that is shown.
-- key: mp_id
-- column mp_id
-- column mp_name VARCHAR: As on their seat, else on their votes, else their fullest as a submitter.
-- column spellings VARCHAR[]: Every way in which the source writes it.
with signatures as (
    select unnest(submitters, recursive := true) from motions
),

spellings as (
    select mp_id, mp_name, source, 0 as fullness from mp_metadata
    union
    select mp_id, name, 'submitters', strlen(name) from signatures
),

final as (
    select
        mp_id,
        first(mp_name order by source = 'submitters', source, fullness desc, mp_name) as mp_name,
        list_sort(list(distinct mp_name)) as spellings,
    from spellings
    where mp_id is not null and mp_name is not null
    group by mp_id
)

select * from final order by mp_id
