-- One row per motion on which any seat voted for or against: how close it was, and whether its figures agree.
-- key: motion_id
-- column motion_id
-- column window_id
-- column date
-- column seats_for INTEGER: Seats that voted for, by the vote rows.
-- column seats_against INTEGER: Seats that voted against, by the vote rows.
-- column margin INTEGER: Seats between count_for and count_against.
-- column controversy DOUBLE: 1 - margin / (count_for + count_against): 1 is a tie, 0 unanimous.
-- column count_for INTEGER: The figure to quote: the Kamer's declared count where there is one, else seats_for.
-- column count_against INTEGER: Likewise.
-- column differs_from_declared BOOLEAN: The vote rows do not add up to the declared count.
-- column contradicts_tally BOOLEAN: The declared outcome is not what the vote rows add up to.
with final as (
    select
        motion_id,
        window_id,
        date,
        seats_for,
        seats_against,
        coalesce(declared_for, seats_for) as count_for,
        coalesce(declared_against, seats_against) as count_against,
        abs(count_for - count_against) as margin,
        1 - margin / (count_for + count_against) as controversy,
        (count_for != seats_for or count_against != seats_against) is true as differs_from_declared,
        if(
            outcome = 'gestaakt', seats_for != seats_against, is_adopted != (seats_for > seats_against)
        ) is true as contradicts_tally,
    from motions
    where count_for + count_against > 0
)

select * from final order by date, motion_id
