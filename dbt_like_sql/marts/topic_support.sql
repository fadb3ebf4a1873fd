-- One row per topic and party: how often it voted for the motions on that topic.
-- Motions on one topic pull in opposite directions, so this is not its stance on it.
-- key: topic_id, party
-- column topic_id INTEGER: The topic.
-- column party VARCHAR: The party, by its latest name.
-- column count_votes INTEGER: Votes on the topic in which it voted for or against.
-- column count_for INTEGER: Those in which it voted for.
-- column support DOUBLE: count_for / count_votes.
with votes as (
    select * from party_votes where vote in ('voor', 'tegen')
),

final as (
    select
        motion_topics.topic_id,
        party_names.latest_name as party,
        count(*) as count_votes,
        count(*) filter (votes.vote = 'voor') as count_for,
        count_for / count_votes as support,
    from votes
    inner join motion_topics using (motion_id)
    inner join party_names using (party)
    where motion_topics.topic_id is not null
    group by motion_topics.topic_id, party_names.latest_name
)

select * from final order by topic_id, party
