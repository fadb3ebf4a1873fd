-- One row per vote and kind of alliance in it. In `flanks`, parties from the left and from the
-- right quarter of that window's compass, at most a third of all that voted, stood against
-- nine tenths or more of the seats in between. In `coalition`, parties of the cabinet voted
-- on opposite sides. A vote that was declared a mistake makes no ally and no split.
-- key: motion_id, kind
-- column motion_id
-- column window_id
-- column date
-- column kind VARCHAR: flanks or coalition.
-- column parties VARCHAR[]: All on the side of the flanks, or the coalition's side with fewer seats.
-- column opponents VARCHAR[]: The parties of the middle, or of the coalition, on the other side.
-- column vote VARCHAR: How `parties` voted: voor or tegen.
-- column cabinet VARCHAR: The cabinet that split, caretaker or not; null for the flanks.
-- column left_parties VARCHAR[]: Those of `parties` that are of the left flank; null for the coalition.
-- column right_parties VARCHAR[]: Likewise of the right.
with places as (
    select
        window_id,
        party,
        (x - min(x) over chamber) / nullif(max(x) over chamber - min(x) over chamber, 0) as place,
        case when place < 0.25 then 'left' when place > 0.75 then 'right' when place is not null then 'middle' end
            as bloc,
    from party_positions
    window chamber as (partition by window_id)
),

votes as not materialized (
    select * from party_votes where vote in ('voor', 'tegen')
),

meant as not materialized (
    select * from votes left join places using (window_id, party) where is_mistake is not true
),

flank_sides as materialized (
    select motion_id, vote as flank_vote, count(*) as count_parties, sum(if(bloc = 'middle', seats, 0)) as middle_seats
    from meant
    group by motion_id, vote
    qualify bool_or(bloc = 'left') and bool_or(bloc = 'right')
        and 3 * count_parties <= sum(count_parties) over (partition by motion_id)
        and 10 * middle_seats < sum(middle_seats) over (partition by motion_id)
),

flanks as (
    select
        motion_id,
        window_id,
        date,
        'flanks' as kind,
        list_sort(list(party) filter (vote = flank_vote)) as parties,
        list_sort(list(party) filter (vote != flank_vote and bloc = 'middle')) as opponents,
        flank_vote as vote,
        list_sort(list(party) filter (vote = flank_vote and bloc = 'left')) as left_parties,
        list_sort(list(party) filter (vote = flank_vote and bloc = 'right')) as right_parties,
    from meant
    inner join flank_sides using (motion_id)
    group by motion_id, window_id, date, flank_vote
),

coalition_sides as (
    select
        motion_id,
        window_id,
        votes.date,
        cabinet,
        list_sort(list(party) filter (vote = 'voor')) as parties_for,
        list_sort(list(party) filter (vote = 'tegen')) as parties_against,
        (sum(seats) filter (vote = 'voor'), parties_for) < (sum(seats) filter (vote = 'tegen'), parties_against)
            as is_for,
    from votes
    inner join cabinet_names using (party)
    where votes.date between first_day and last_day
    group by motion_id, window_id, votes.date, cabinet
    having min(vote) != max(vote) and bool_or(is_mistake) is not true
),

coalition as (
    select
        * exclude (parties_for, parties_against, is_for),
        'coalition' as kind,
        if(is_for, parties_for, parties_against) as parties,
        if(is_for, parties_against, parties_for) as opponents,
        if(is_for, 'voor', 'tegen') as vote,
    from coalition_sides
)

select * from flanks
union all by name
select * from coalition
order by date, motion_id, kind
