-- One row per alliance and one of its three clearest votes: the first in alliances.motion_ids on
-- each of its main topics, and then the first of the others.
-- key: alliance, rank
-- column alliance VARCHAR: The alliance.
-- column rank INTEGER: From 1.
-- column motion_id
with votes as (
    select alliance, unnest(motion_ids) as motion_id, generate_subscripts(motion_ids, 1) as position from alliances
),

weighed as (
    select
        alliance,
        motion_id,
        position,
        if(position = min(position) over (partition by alliance, topic_id), count_votes, null) as count_on_topic,
    from votes
    left join motion_topics using (motion_id)
    left join alliance_main_topics using (alliance, topic_id)
),

final as (
    select *, row_number() over (partition by alliance order by count_on_topic desc nulls last, position) as rank
    from weighed
    qualify rank <= 3
)

select * from final order by alliance, rank
