-- One row per window and party: how many of its votes it cast as a party of the
-- cabinet. A window for which no cabinet is known has no rows.
-- key: window_id, party
-- column window_id
-- column party
-- column count_votes INTEGER: Votes that it cast on days with a known cabinet.
-- column count_governing INTEGER: Those on which it was in that cabinet, caretaker or not.
with party_days as (
    select window_id, party, date, count(*) as count_votes
    from party_votes
    where vote in ('voor', 'tegen')
    group by all
),

with_cabinet as (
    select party_days.*, bool_or(party_days.party = cabinet_names.party) as is_governing
    from party_days
    inner join cabinet_names on party_days.date between cabinet_names.first_day and cabinet_names.last_day
    group by all
),

final as (
    select
        window_id,
        party,
        sum(count_votes) as count_votes,
        sum(if(is_governing, count_votes, 0)) as count_governing,
    from with_cabinet
    group by all
)

select * from final order by window_id, party
