-- One row per party or person that submitted or signed anything. `key` is the value of the explorer's filter.
with signatures as (
    select unnest(submitters, recursive := true) from motions
)

select latest_name as key, latest_name as name, true as is_party
from (select coalesce(latest_name, party) as latest_name from signatures left join party_names using (party))
where latest_name is not null
union
select coalesce(mp_id, name), coalesce(mp_name, name) as shown, false
from signatures
left join mp_names using (mp_id)
where shown is not null
order by name, key
