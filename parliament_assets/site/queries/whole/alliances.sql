-- The ten most frequent of each kind, with their topics and clearest votes.
with topics_of as (
    select alliance, list([topic_id, count_votes] order by count_votes desc, topic_id) as topics
    from alliance_main_topics
    group by alliance
),

examples as (
    select alliance, list(n order by rank) as clearest
    from alliance_examples
    join motion_numbers using (motion_id)
    group by alliance
)

select kind, parties, opponents, cabinet, count_votes, count_possible, coalesce(topics, []) as topics, clearest,
from alliances
join examples using (alliance)
left join topics_of using (alliance)
qualify row_number() over (partition by kind order by count_votes desc, alliance) <= 10
order by kind desc, count_votes desc, alliance
