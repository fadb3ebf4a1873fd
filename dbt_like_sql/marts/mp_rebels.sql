-- One row per window, member and party with recorded votes: how often they left
-- their party's line. Loyal members are listed too, so that counts add up over
-- windows; the rebels have count_rebellions above 0.
-- key: window_id, mp_id, party
-- column window_id
-- column mp_id
-- column mp_name
-- column party
-- column count_votes INTEGER: Votes in their own name in which their party had a line.
-- column count_rebellions INTEGER: Those that went against it, mistakes apart.
-- column count_mistakes INTEGER: Those that went against it and were declared a mistake.
-- column rebellion_rate DOUBLE: count_rebellions / count_votes.
-- column motion_ids VARCHAR[]: The votes in which they rebelled, in the order taken.
-- column count_on_presidium INTEGER: Rebellions on the Presidium's own business, where the Speaker votes as its chair.
-- column count_days INTEGER: Sitting days with a rebellion on anything else.
with votes as (
    select recorded_votes.*, motions.day_order
    from recorded_votes
    left join motions using (motion_id)
    where party_line is not null
),

final as (
    select
        window_id,
        mp_id,
        party,
        max(mp_name) as mp_name,
        count(*) as count_votes,
        count(*) filter (is_rebellion) as count_rebellions,
        count(*) filter (is_mistake and vote != party_line) as count_mistakes,
        count_rebellions / count_votes as rebellion_rate,
        coalesce(list(motion_id order by date, day_order, motion_id) filter (is_rebellion), []) as motion_ids,
        count(*) filter (is_rebellion and is_on_presidium) as count_on_presidium,
        count(distinct date) filter (is_rebellion and not is_on_presidium) as count_days,
    from votes
    group by window_id, mp_id, party
)

select * from final order by window_id, party, mp_id
