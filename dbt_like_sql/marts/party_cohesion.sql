-- One row per window and party: the Rice index of its members in roll calls. A
-- show of hands is no evidence, and neither is a vote that was declared a mistake.
-- A party with one member, or a window without roll calls, has no row.
-- key: window_id, party
-- column window_id
-- column party
-- column count_votes INTEGER: Roll calls in which at least two of its members voted for or against.
-- column count_split INTEGER: Those in which they did not all vote the same.
-- column rice DOUBLE: Mean of abs(for - against) / (for + against): 1 is always united, 0 always halved. Weigh it by count_votes for a longer period.
with roll_calls as (
    select * from recorded_votes where is_roll_call and not is_mistake and party is not null
),

per_vote as (
    select window_id, party, abs(avg(if(vote = 'voor', 1, -1))) as rice
    from roll_calls
    group by window_id, party, motion_id
    having count(*) >= 2
),

final as (
    select
        window_id,
        party,
        count(*) as count_votes,
        count(*) filter (rice < 1) as count_split,
        avg(rice) as rice,
    from per_vote
    group by all
)

select * from final order by window_id, party
