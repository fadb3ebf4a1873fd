-- One row per window with votes: how far apart the chamber stood, and how far the
-- coalition from the opposition. All are means, so more votes do not raise them.
-- key: window_id
-- column window_id
-- column count_votes INTEGER: Votes in which any seat voted for or against.
-- column polarization DOUBLE: Root mean square distance of the seats at its last vote from their centre on the compass: 0 if all parties vote alike, 1 for two equal camps that always differ. Null without a compass.
-- column mean_controversy DOUBLE: Mean controversy of those votes.
-- column count_coalition_votes INTEGER: Votes in which both the coalition of that day and the opposition took part.
-- column coalition_distance DOUBLE: Mean gap in those between the shares of coalition and of opposition seats that voted for: 0 if they vote alike, 1 if always opposed. Null where no cabinet is known.
-- column count_seats INTEGER: The seats behind `polarization`: those of the parties that still sit at the last vote.
-- column count_gone_parties INTEGER: Parties with a position that had gone by then, and are not in it.
with closeness as (
    select window_id, count(*) as count_votes, avg(controversy) as mean_controversy
    from motion_controversy
    group by all
),

spreads as (
    select
        window_id,
        sqrt(greatest(
            weighted_avg(x * x + y * y, seats) - weighted_avg(x, seats) ** 2 - weighted_avg(y, seats) ** 2, 0
        )) as polarization,
    from party_positions
    where seats > 0
    group by window_id
),

line_ups as (
    select window_id, sum(seats) as count_seats, count(*) filter (is_gone) as count_gone_parties
    from party_positions
    group by window_id
),

governing as (
    select distinct days.date, cabinet_names.party, true as is_coalition
    from (select distinct date from motion_controversy) as days
    inner join cabinet_names on days.date between cabinet_names.first_day and cabinet_names.last_day
),

camps as (
    select window_id, motion_id, sum(seats_for) / sum(seats_for + seats_against) as share_for
    from party_votes
    left join governing using (date, party)
    where seats_for + seats_against > 0
    group by window_id, motion_id, is_coalition
),

gaps as (
    select window_id, max(share_for) - min(share_for) as gap
    from camps
    group by window_id, motion_id
    having count(*) = 2
),

distances as (
    select window_id, count(*) as count_coalition_votes, avg(gap) as coalition_distance
    from gaps
    group by all
),

final as (
    select * replace (coalesce(count_coalition_votes, 0) as count_coalition_votes)
    from closeness
    left join spreads using (window_id)
    left join line_ups using (window_id)
    left join distances using (window_id)
)

select * from final order by window_id
