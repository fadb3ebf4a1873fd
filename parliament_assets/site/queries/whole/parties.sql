-- One row per party that voted, in the order of their numbers.
with records as (
    select
        party,
        min(date) as first_day,
        max(date) as last_day,
        arg_max(party_size, (date, party_size)) filter (party_size is not null) as seats,
        count(*) filter (vote != 'afwezig') as count_votes,
    from party_votes
    group by party
)

select number, party, name, names, spellings, colour, records.first_day, records.last_day, seats, count_votes,
from party_numbers
join records using (party)
join party_names using (party)
join (select party, list(spelling order by spelling) as spellings from party_spellings group by party) using (party)
left join parties using (party)
order by number
