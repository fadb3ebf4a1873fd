-- One row per party or person that submitted or signed anything.
with signatures as (
    select unnest(submitters, recursive := true) from motions
)

select party as name, true as is_party from signatures where party is not null
union
select name, false from signatures where name is not null
order by all
