-- One row per motion and member. Recorded votes stand as they are; a party's vote
-- is extended to its other members who were seated that day.
-- key: motion_id, mp_id
-- quarterly
-- column motion_id
-- column window_id
-- column date
-- column mp_id
-- column mp_name
-- column party
-- column vote VARCHAR: voor, tegen or afwezig.
-- column is_recorded BOOLEAN: False when taken from the party's vote, which does not show who was present.
with listed as not materialized (
    select * from vote_rows where list_contains($windows, window_id)
),

members as (
    select mp_id, mp_name, party, entry_date, exit_date, source from mp_metadata
),

names as (
    select mp_id, arg_min(mp_name, (source, mp_name)) as mp_name from members group by mp_id
),

recorded as (
    select
        motion_id,
        window_id,
        date,
        mp_id,
        coalesce(names.mp_name, listed.actor) as mp_name,
        party,
        vote,
        true as is_recorded,
    from listed
    left join names using (mp_id)
    where mp_id is not null
),

party_days as (
    select date, party, max(party_size) as party_size
    from listed
    where mp_id is null
    group by all
),

candidates as (
    select party_days.*, members.* exclude (party)
    from party_days
    inner join members
        on party_days.party = members.party
        and party_days.date between members.entry_date and coalesce(members.exit_date, 'infinity')
    -- On the day of a switch, a member belongs to the newer party.
    qualify row_number() over (
        partition by date, mp_id order by source, entry_date desc, members.party
    ) = 1
),

seated as (
    select date, party, mp_id, names.mp_name
    from candidates
    inner join names using (mp_id)
    -- Outgoing seats can overlap the new ones. Those who leave first give way.
    qualify rank() over (
        partition by date, party
        order by source, if(source = 'seats', exit_date, null) desc nulls first
    ) <= coalesce(party_size, 150)
),

extended as (
    select
        listed.motion_id,
        listed.window_id,
        listed.date,
        seated.mp_id,
        seated.mp_name,
        listed.party,
        listed.vote,
        false as is_recorded,
    from listed
    inner join seated using (date, party)
    anti join recorded
        on listed.motion_id = recorded.motion_id and seated.mp_id = recorded.mp_id
    where listed.mp_id is null
)

select * from recorded
union all
select * from extended
