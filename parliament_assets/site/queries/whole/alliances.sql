-- One row per alliance, with its topics and clearest votes; the most frequent of each kind first.
with topics_of as (
    select alliance, list([topic_id, count_votes] order by count_votes desc, topic_id) as topics
    from alliance_main_topics
    group by alliance
),

-- The examples are built with the topics, which --tables-only leaves out.
ranked as (
    select alliance, rank, motion_id from alliance_examples
    union all
    select alliance, generate_subscripts(motion_ids[:3], 1), unnest(motion_ids[:3])
    from alliances
    anti join alliance_examples using (alliance)
),

examples as (
    select alliance, list(n order by rank) as clearest
    from ranked
    join motion_numbers using (motion_id)
    group by alliance
)

select
    kind,
    parties,
    opponents,
    cabinet,
    count_votes,
    count_possible,
    count_days,
    first_day,
    last_day,
    coalesce(topics, []) as topics,
    clearest,
from alliances
join examples using (alliance)
left join topics_of using (alliance)
order by kind desc, count_votes desc, alliance
