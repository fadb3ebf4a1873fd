-- One row per two parties, in alphabetical order, that were unusual allies: together
-- on the smaller side of an unusual vote, where the compass did not expect at least
-- one of them.
-- key: party, other_party
-- column party
-- column other_party VARCHAR: Its ally.
-- column count_alliances INTEGER: Unusual votes in which they were such allies.
-- column count_votes INTEGER: Votes in which both voted for or against.
-- column share DOUBLE: count_alliances / count_votes.
-- column distance DOUBLE: Mean distance between them on the compass at those times.
with allies as materialized (
    select motion_id, window_id, party, party in mispredicted as is_unexpected, x, y
    from (select motion_id, window_id, mispredicted, unnest(allies) as party from unusual_alliances)
    inner join party_positions using (window_id, party)
),

pairs as (
    select
        allies.party,
        others.party as other_party,
        count(*) as count_alliances,
        avg(sqrt((allies.x - others.x) ** 2 + (allies.y - others.y) ** 2)) as distance,
    from allies
    inner join allies as others
        on allies.motion_id = others.motion_id and allies.party < others.party
    where allies.is_unexpected or others.is_unexpected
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
