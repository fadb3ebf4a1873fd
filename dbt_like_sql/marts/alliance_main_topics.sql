-- One row per alliance and one of its three commonest topics, if it formed on that at least three times.
-- key: alliance, topic_id
-- column alliance VARCHAR: The alliance.
-- column topic_id INTEGER: The topic.
-- column count_votes INTEGER: The alliance's votes on it.
with votes as (
    select alliance, unnest(motion_ids) as motion_id from alliances
),

final as (
    select alliance, topic_id, count(*) as count_votes
    from votes
    inner join motion_topics using (motion_id)
    where topic_id is not null
    group by alliance, topic_id
    having count_votes >= 3
    qualify row_number() over (partition by alliance order by count_votes desc, topic_id) <= 3
)

select * from final order by alliance, count_votes desc, topic_id
