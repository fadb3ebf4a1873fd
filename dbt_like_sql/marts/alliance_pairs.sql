-- One row per party of the left flank and party of the right flank, in alphabetical order and
-- by their latest names: how often they stood together against the middle, with others or not.
-- key: party, other_party
-- column party
-- column other_party VARCHAR: Its ally.
-- column count_alliances INTEGER: Rows of alliance_votes in which they did.
-- column count_days INTEGER: The sitting days of those.
-- column count_votes INTEGER: Votes in which both voted for or against.
-- column share DOUBLE: count_alliances / count_votes.
-- column distance DOUBLE: Mean distance between them on the compass at those times.
with placed as materialized (
    select window_id, party, latest_name, x, y from party_positions inner join party_names using (party)
),

allied as (
    select *, unnest(right_parties) as right_party
    from (select window_id, date, right_parties, unnest(left_parties) as left_party from alliance_votes)
),

pairs as (
    select
        least(lefts.latest_name, rights.latest_name) as party,
        greatest(lefts.latest_name, rights.latest_name) as other_party,
        count(*) as count_alliances,
        count(distinct date) as count_days,
        avg(sqrt((lefts.x - rights.x) ** 2 + (lefts.y - rights.y) ** 2)) as distance,
    from allied
    inner join placed as lefts on (allied.window_id, left_party) = (lefts.window_id, lefts.party)
    inner join placed as rights on (allied.window_id, right_party) = (rights.window_id, rights.party)
    group by all
),

chances as (
    select own.latest_name as party, others.latest_name as other_party, sum(count_votes) as count_votes
    from party_agreement
    inner join party_names as own using (party)
    inner join party_names as others on party_agreement.other_party = others.party
    group by all
),

final as (
    select *, count_alliances / count_votes as share
    from pairs
    inner join chances using (party, other_party)
)

select * from final order by count_alliances desc, party, other_party
