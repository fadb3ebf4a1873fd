-- One row per motion on which any seat voted for or against: how close it was.
-- key: motion_id
-- column motion_id
-- column window_id
-- column date
-- column seats_for INTEGER: Seats that voted for.
-- column seats_against INTEGER: Seats that voted against.
-- column margin INTEGER: Seats between the two sides.
-- column controversy DOUBLE: 1 - margin / (seats_for + seats_against): 1 is a tie, 0 unanimous.
with final as (
    select
        motion_id,
        window_id,
        date,
        seats_for,
        seats_against,
        abs(seats_for - seats_against) as margin,
        1 - margin / (seats_for + seats_against) as controversy,
    from motions
    where seats_for + seats_against > 0
)

select * from final order by date, motion_id
