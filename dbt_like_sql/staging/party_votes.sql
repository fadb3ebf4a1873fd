-- One row per motion and party: how it voted. In a roll call that is how most of
-- its members voted.
-- key: motion_id, party
-- quarterly
-- column motion_id
-- column window_id
-- column date
-- column party
-- column vote VARCHAR: voor, tegen, afwezig, or verdeeld when its members split evenly.
-- column seats INTEGER: Seats behind that vote, so without dissenters.
-- column seats_for INTEGER: Its seats that voted for.
-- column seats_against INTEGER: Its seats that voted against.
-- column party_size INTEGER: Its seats on that day.
-- column is_mistake BOOLEAN: It said afterwards that it had voted wrongly. The vote stands.
with tallies as (
    select
        motion_id,
        window_id,
        date,
        party,
        sum(if(vote = 'voor', seats, 0)) as seats_for,
        sum(if(vote = 'tegen', seats, 0)) as seats_against,
        sum(if(vote = 'afwezig', seats, 0)) as seats_absent,
        max(party_size) as party_size,
        any_value(vote) filter (mp_id is null and seats is distinct from 0) as own_vote,
        coalesce(bool_or(is_mistake) filter (mp_id is null), bool_and(is_mistake)) as is_mistake,
    from vote_rows
    where list_contains($windows, window_id) and party is not null
    group by all
),

final as (
    select
        * exclude (seats_absent, own_vote),
        case
            when own_vote is not null then own_vote
            when seats_for > seats_against then 'voor'
            when seats_against > seats_for then 'tegen'
            when seats_for > 0 then 'verdeeld'
            else 'afwezig'
        end as vote,
        case vote
            when 'voor' then seats_for
            when 'tegen' then seats_against
            when 'verdeeld' then seats_for + seats_against
            else seats_absent
        end as seats,
    from tallies
)

select * from final order by date, motion_id, party
