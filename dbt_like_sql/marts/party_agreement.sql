-- One row per window and two parties, in both orders: how often they voted alike.
-- Only votes in which both voted for or against count. For a longer period, add
-- up the counts and divide.
-- key: window_id, party, other_party
-- column window_id
-- column party
-- column other_party VARCHAR: The party that it is compared with.
-- column count_votes INTEGER: Votes in which both voted for or against, unanimous ones too.
-- column count_alike INTEGER: Those in which they voted the same.
-- column agreement DOUBLE: count_alike / count_votes.
with sides as (
    select
        window_id,
        list_sort(list(party) filter (vote = 'voor')) as parties_for,
        list_sort(list(party) filter (vote = 'tegen')) as parties_against,
    from party_votes
    group by window_id, motion_id
),

-- Many votes split the chamber in the same way. Such a split is paired up once.
splits as materialized (
    select *, count(*) as count_votes, row_number() over () as split_id
    from sides
    group by window_id, parties_for, parties_against
),

choices as materialized (
    select window_id, split_id, count_votes, unnest(parties_for) as party, true as is_for from splits
    union all
    select window_id, split_id, count_votes, unnest(parties_against), false from splits
),

pairs as materialized (
    select
        choices.window_id,
        choices.party,
        others.party as other_party,
        sum(choices.count_votes) as count_votes,
        sum(if(choices.is_for = others.is_for, choices.count_votes, 0)) as count_alike,
    from choices
    inner join choices as others
        on choices.split_id = others.split_id and choices.party < others.party
    group by all
),

both_orders as (
    select * from pairs
    union all
    select window_id, other_party, party, count_votes, count_alike from pairs
)

select *, count_alike / count_votes as agreement
from both_orders
order by window_id, party, other_party
