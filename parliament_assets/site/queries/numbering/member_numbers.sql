-- One row per person with an id. Those who voted or submitted a motion in the built quarters have a record.
with sightings as (
    select mp_id, party, least(exit_date, last_vote) as date, entry_date as since
    from member_seats, (select max(date) as last_vote from motions)
    where coalesce(entry_date <= last_vote, true)
    union all
    select mp_id, party, max(date), min(date) from motion_submitters group by all
),

last_parties as (
    select mp_id, first(party order by date desc, since desc, party) as party
    from sightings
    where party is not null
    group by mp_id
)

select
    row_number() over (order by mp_id)::integer - 1 as number,
    number // 20 as shard,
    mp_id,
    coalesce(name, mp_name) as mp_name,
    last_parties.party,
    known_members.mp_id is not null as has_record,
    coalesce(mp_names.spellings, []) as spellings,
from known_members
full join mp_names using (mp_id)
left join last_parties using (mp_id)
order by number
