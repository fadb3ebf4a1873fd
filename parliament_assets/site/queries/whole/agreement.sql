-- One row per window and two parties, by number and in one order.
select window_id, first.number, second.number as other_number, count_votes, count_alike,
from party_agreement
join party_numbers as first using (party)
join party_numbers as second on second.party = other_party
where first.number < second.number
order by all
