-- One row per vote for or against that is recorded in a member's own name, beside
-- the line of their party. It is the only evidence of cohesion and rebellion.
-- key: motion_id, mp_id
-- column motion_id
-- column window_id
-- column date
-- column mp_id
-- column mp_name
-- column party
-- column vote VARCHAR: voor or tegen.
-- column is_roll_call BOOLEAN: False in a show of hands, where only those who leave their party's line are named.
-- column is_mistake BOOLEAN: The member said afterwards that they had voted wrongly.
-- column party_line VARCHAR: The party's own vote, else that of most of its members, mistakes left out. Null after an even split, and where the member voted alone.
-- column is_rebellion BOOLEAN: The vote differs from the line and was no mistake. Null without a line.
-- column is_on_presidium BOOLEAN: It was on the Presidium's own business, where the Speaker votes as its chair.
with recorded as materialized (
    select * from mp_votes where is_recorded and vote in ('voor', 'tegen')
),

listed as materialized (
    select * from vote_rows semi join recorded using (motion_id)
),

tallies as (
    select
        motion_id,
        party,
        min(vote) filter (mp_id is null) as own_vote,
        count(*) filter (vote = 'voor') as count_for,
        count(*) filter (vote = 'tegen') as count_against,
    from listed
    where vote in ('voor', 'tegen') and is_mistake is not true
    group by all
),

party_lines as (
    select
        motion_id,
        party,
        case
            when own_vote is not null then own_vote
            when count_for > greatest(count_against, 1) then 'voor'
            when count_against > greatest(count_for, 1) then 'tegen'
        end as party_line,
    from tallies
),

mistakes as (
    select distinct motion_id, mp_id, is_mistake from listed where is_mistake
),

final as (
    select
        recorded.* exclude (is_recorded),
        motions.is_roll_call,
        coalesce(mistakes.is_mistake, false) as is_mistake,
        party_lines.party_line,
        case
            when party_line is not null then recorded.vote != party_line and mistakes.is_mistake is null
        end as is_rebellion,
        (motions.kind = 'other' and motions.title ilike '%presidium%') is true as is_on_presidium,
    from recorded
    inner join motions using (motion_id)
    left join party_lines using (motion_id, party)
    left join mistakes using (motion_id, mp_id)
)

select * from final order by date, motion_id, mp_id
