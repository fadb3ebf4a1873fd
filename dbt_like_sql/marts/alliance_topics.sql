-- One row per topic with contested votes: how often the compass does not predict them.
-- key: topic_id
-- column topic_id INTEGER: The topic.
-- column count_votes INTEGER: Its contested votes in windows with a compass.
-- column count_unusual INTEGER: Those that are in unusual_alliances.
-- column share DOUBLE: count_unusual / count_votes.
with final as (
    select
        motion_topics.topic_id,
        count(*) as count_votes,
        count(unusual_alliances.motion_id) as count_unusual,
        count_unusual / count_votes as share,
    from motion_topics
    inner join motion_positions using (motion_id)
    left join unusual_alliances using (motion_id)
    where motion_topics.topic_id is not null
    group by motion_topics.topic_id
)

select * from final order by share desc, topic_id
