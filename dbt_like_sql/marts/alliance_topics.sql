-- One row per topic with contested votes: how often the flanks joined or the coalition split on it.
-- key: topic_id
-- column topic_id INTEGER: The topic.
-- column count_votes INTEGER: Its contested votes in windows with a compass.
-- column count_unusual INTEGER: Those in which both flanks stood against the middle.
-- column share DOUBLE: count_unusual / count_votes.
-- column count_coalition_splits INTEGER: Those in which the coalition split.
with final as (
    select
        motion_topics.topic_id,
        count(distinct motion_id) as count_votes,
        count(*) filter (kind = 'flanks') as count_unusual,
        count_unusual / count_votes as share,
        count(*) filter (kind = 'coalition') as count_coalition_splits,
    from motion_topics
    inner join motion_positions using (motion_id)
    left join alliance_votes using (motion_id)
    where motion_topics.topic_id is not null
    group by motion_topics.topic_id
)

select * from final order by share desc, topic_id
