-- One row per person with an id: what `parliament member` says of them. The long lists hold plain lists.
with seats as (
    select mp_id, list_sort(list(struct_pack(entry_date, exit_date, party, is_from_votes))) as seats
    from member_seats
    group by all
),

success as (
    select mp_id, list_sort(list(struct_pack(rank, party, submitted, adopted, signed, signed_adopted))) as success
    from member_success
    group by all
),

filed as (
    select mp_id, list_reverse_sort(list(n)) as motions
    from filed_motions
    join motion_numbers using (motion_id)
    group by all
),

topics as (
    select mp_id, list([topic_id, submitted, adopted] order by submitted desc, topic_id) as topics
    from member_topics
    group by all
),

signing_parties as (
    select mp_id, list_sort(list((-signed::integer, party))) as ranked from cosigning_parties group by all
),

signing_members as (
    select signers.mp_id, list_sort(list((-signed::integer, number, signers.party))) as ranked
    from cosigning_members as signers
    join member_numbers on member_numbers.mp_id = cosigner_id
    group by all
),

positions as (
    select
        mp_id,
        list_sort(list(struct_pack(period, party, count_motions, x, x_se, colleagues_x, y, y_se, colleagues_y)))
            as positions,
    from mp_own_positions
    where x is not null
    group by all
),

dissent as (
    select mp_id, list_reverse_sort(list(struct_pack(n, party, vote, is_on_presidium))) as dissent
    from recorded_votes
    join motion_numbers using (motion_id)
    where is_rebellion
    group by all
)

select
    shard,
    mp_id,
    coalesce(seats, []) as seats,
    coalesce(success, []) as success,
    coalesce(motions, []) as motions,
    coalesce(topics, []) as topics,
    coalesce([json_array(one[2], -one[1]) for one in signing_parties.ranked], []) as cosigning_parties,
    coalesce([json_array(one[2], one[3], -one[1]) for one in signing_members.ranked], []) as cosigners,
    coalesce(positions, []) as positions,
    coalesce(dissent, []) as dissent,
    coalesce(columns('^count_'), 0),
from member_numbers
left join seats using (mp_id)
left join success using (mp_id)
left join filed using (mp_id)
left join topics using (mp_id)
left join signing_parties using (mp_id)
left join signing_members using (mp_id)
left join positions using (mp_id)
left join dissent using (mp_id)
left join member_roll_calls using (mp_id)
left join member_unattributed using (mp_id)
order by number
