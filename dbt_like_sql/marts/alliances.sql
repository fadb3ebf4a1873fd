-- One row per alliance: exactly the same parties in at least five rows of alliance_votes, on
-- at least three days. A renamed party goes by its latest name.
-- key: alliance
-- column alliance VARCHAR: Its parties and whom they stood against, in words.
-- column kind VARCHAR: flanks or coalition.
-- column parties VARCHAR[]: The allies.
-- column opponents VARCHAR[]: The rest of the coalition; empty for the flanks, which stand against the middle.
-- column cabinet VARCHAR: The cabinet that split; null for the flanks.
-- column count_votes INTEGER: Votes in which it formed.
-- column count_possible INTEGER: Votes that all its parties cast; for a coalition, while they were the whole of it.
-- column count_days INTEGER: Sitting days on which it formed.
-- column first_day DATE: The first of those.
-- column last_day DATE: The last.
-- column motion_ids VARCHAR[]: Its votes, the narrowest first; second ones on a day or a case come after all first ones.
with latest as materialized (
    select map(list(party), list(latest_name)) as name_of from party_names
),

formed as (
    select
        motion_id,
        coalesce(case_id, motion_id) as case_id,
        alliance_votes.date,
        alliance_votes.kind,
        cabinet,
        list_sort([name_of[party] for party in parties]) as one_side,
        list_sort([name_of[party] for party in opponents if cabinet is not null]) as other_side,
        -- Which side has fewer seats can change with an election, so the shorter list comes first.
        cabinet is not null and (len(other_side), other_side) < (len(one_side), one_side) as is_turned,
        abs(seats_for - seats_against) as margin,
    from alliance_votes
    inner join motions using (motion_id)
    cross join latest
),

ranked as (
    select
        *,
        if(is_turned, other_side, one_side) as parties,
        if(is_turned, one_side, other_side) as opponents,
        greatest(
            row_number() over (partition by parties, opponents, date order by margin, motion_id),
            row_number() over (partition by parties, opponents, case_id order by margin, motion_id)
        ) as repetition,
    from formed
),

recurring as materialized (
    select
        kind,
        cabinet,
        parties,
        opponents,
        count(*) as count_votes,
        count(distinct date) as count_days,
        min(date) as first_day,
        max(date) as last_day,
        list(motion_id order by repetition, margin, date desc, motion_id) as motion_ids,
    from ranked
    group by all
    having count_votes >= 5 and count_days >= 3
),

-- The same parties take part in most votes of a day. Such a turnout is compared once.
turnouts as (
    select date, list_sort([name_of[party] for party in voters]) as voters, count_votes
    from (
        select date, voters, count(*) as count_votes
        from (
            select date, list_sort(list(party)) as voters
            from party_votes
            where vote in ('voor', 'tegen')
            group by date, motion_id
        )
        group by all
    )
    cross join latest
),

coalitions as (
    select date, cabinet as governing, list_sort(list(distinct name_of[party])) as coalition
    from (select distinct date from party_votes)
    inner join cabinet_names on date between first_day and last_day
    cross join latest
    group by all
),

chances as (
    select kind, cabinet, parties, opponents, sum(turnouts.count_votes) as count_possible
    from recurring
    inner join turnouts on list_has_all(voters, parties || opponents)
    left join coalitions on turnouts.date = coalitions.date and cabinet = governing
    where cabinet is null or list_sort(list_intersect(coalition, voters)) = list_sort(parties || opponents)
    group by all
),

final as (
    select
        recurring.*,
        count_possible,
        concat(
            array_to_string(recurring.parties, ', '),
            ' against ',
            coalesce(array_to_string(recurring.opponents, ', ') || ' in ' || recurring.cabinet, 'the middle')
        ) as alliance,
    from recurring
    inner join chances
        on (recurring.parties, recurring.opponents, recurring.cabinet)
        is not distinct from (chances.parties, chances.opponents, chances.cabinet)
)

select * from final order by kind desc, count_votes desc, alliance
