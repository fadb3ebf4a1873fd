-- One row per two parties, in alphabetical order, that were unusual allies: they stood
-- further apart on the compass than the average pair, yet voted together in an unusual
-- vote, on the side with fewer parties, at least one of them against the prediction.
-- key: party, other_party
-- column party
-- column other_party VARCHAR: Its ally.
-- column count_alliances INTEGER: Unusual votes in which they were such allies.
-- column count_votes INTEGER: Votes in which both voted for or against.
-- column share DOUBLE: count_alliances / count_votes.
-- column distance DOUBLE: Mean distance between them on the compass at those times.
with distant as (
    select
        party_positions.window_id,
        party_positions.party,
        others.party as other_party,
        sqrt((party_positions.x - others.x) ** 2 + (party_positions.y - others.y) ** 2) as distance,
    from party_positions
    inner join party_positions as others
        on party_positions.window_id = others.window_id and party_positions.party < others.party
    qualify distance > avg(distance) over (partition by party_positions.window_id)
),

pairs as (
    select party, other_party, count(*) as count_alliances, avg(distance) as distance
    from unusual_alliances
    inner join distant using (window_id)
    where party in allies and other_party in allies
        and (party in mispredicted or other_party in mispredicted)
    group by all
),

chances as (
    select party, other_party, sum(count_votes) as count_votes from party_agreement group by all
),

final as (
    select *, count_alliances / count_votes as share
    from pairs
    inner join chances using (party, other_party)
)

select * from final order by count_alliances desc, party, other_party
