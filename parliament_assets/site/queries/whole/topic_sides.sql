-- Where the parties stand within a topic: of its votes that set left against right, how often each took the side of
-- the right. One row per period and topic with enough such votes; the row without a topic is over all subjects.
-- `parties` holds [number of its latest name, votes with the right, votes], and no party that has too few.
with votes as materialized (
    select
        motion_id,
        date,
        topic_id,
        case when correlation_x >= 0.4 then 'voor' when correlation_x <= -0.4 then 'tegen' end as right_vote,
    from motions
    left join motion_positions using (motion_id)
    left join motion_topics using (motion_id)
),

subjects as materialized (
    select
        period,
        topic_id,
        count(*) as count_all,
        count(right_vote) as count_votes,
        min(date) as first_day,
        max(date) as last_day,
    from votes
    join period_days using (date)
    group by grouping sets ((period, topic_id), (period))
    having (topic_id is not null or grouping(topic_id) = 1)
        and count_votes >= (select min_votes from thresholds)
        and count(distinct date) filter (right_vote is not null) >= 3  -- fewer days are one debate
),

numbers as (
    select party_names.party, number from party_names join party_numbers on party_numbers.party = latest_name
),

daily as (
    select votes.date, topic_id, number, count_if(vote = right_vote) as count_right, count(*) as count_votes,
    from votes
    join party_votes using (motion_id)
    join numbers using (party)
    where right_vote is not null and vote in ('voor', 'tegen') and is_mistake is not true
    group by grouping sets ((votes.date, topic_id, number), (votes.date, number))
    having topic_id is not null or grouping(topic_id) = 1
),

sides as (
    select period, topic_id, [number, sum(count_right), sum(count_votes)]::integer[] as party,
    from daily
    join period_days using (date)
    group by period, topic_id, number
    having sum(count_votes) >= (select min_votes from thresholds)
)

select subjects.*, list_sort(list(party)) as parties,
from subjects
join sides on (sides.period, sides.topic_id) is not distinct from (subjects.period, subjects.topic_id)
group by all
order by subjects.period, count_votes desc, subjects.topic_id nulls first
