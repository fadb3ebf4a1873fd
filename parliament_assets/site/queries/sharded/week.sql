-- One row per vote that stood out in its week, as in `parliament week`; the narrowest margin first.
with splits as (
    select motion_id, struct_pack(vote, parties, opponents) as split from alliance_votes where kind = 'coalition'
),

dissent as (
    select motion_id, list_sort(list(struct_pack(mp_name, mp_id, party, vote, is_on_presidium))) as dissent
    from recorded_votes
    where is_rebellion
    group by all
),

mistakes as (
    select motion_id, list_sort(list(struct_pack(party, mp_name, mp_id))) as mistakes from declared_mistakes group by all
),

-- What the lists of parties for and against do not say.
other_sides as (
    select motion_id, list_sort(list([party, vote])) as other_sides
    from party_votes
    where vote not in ('voor', 'tegen') or (seats_for > 0 and seats_against > 0)
    group by all
)

select
    shard,
    week,
    own.n,
    is_closest,
    is_against_advice,
    split,
    motion_id in (select motion_id from reversals) as has_reversal,
    dissent,
    mistakes,
    other_sides,
    last.n as last_n,
from week_votes
join week_counts using (week)
join motion_numbers as own using (motion_id)
left join splits using (motion_id)
left join dissent using (motion_id)
left join mistakes using (motion_id)
left join other_sides using (motion_id)
left join (select motion_id as last_id, n from motion_numbers) as last using (last_id)
where is_closest or is_against_advice or split is not null or dissent is not null or has_reversal
order by week, rank
