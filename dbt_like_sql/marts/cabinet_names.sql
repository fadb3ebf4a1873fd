-- One row per period of a party in a cabinet and name of that party, so that it governs on after a rename.
-- key: cabinet, party, first_day
-- column cabinet VARCHAR: The cabinet.
-- column party
-- column first_day DATE: The party's first day in it.
-- column last_day DATE: Its last; 9999-12-31 while it lasts.
with final as (
    select
        cabinet,
        unnest(coalesce(names, [cabinet_parties.party])) as party,
        cabinet_parties.first_day,
        coalesce(cabinet_parties.last_day, date '9999-12-31') as last_day,
    from cabinet_parties
    left join party_names using (party)
)

select distinct * from final order by all
