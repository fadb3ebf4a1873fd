-- One row per vote whose split the compass does not predict. Its best line puts at
-- least two parties, and at least a fifth of all, on the wrong side, and so makes
-- at least half the errors of guessing that all vote with the majority. A party
-- whose vote was declared a mistake is not counted as being on the wrong side.
-- key: motion_id
-- column motion_id
-- column window_id
-- column date
-- column surprise DOUBLE: Mean negative log-likelihood of the parties' votes; 0.69 is a coin toss.
-- column count_parties INTEGER: Parties with a position that voted for or against.
-- column mispredicted VARCHAR[]: Those on the wrong side of the line.
-- column allies VARCHAR[]: The side with fewer parties, or those in favour if the sides are equal; without mistakes.
-- column allies_vote VARCHAR: How they voted: voor or tegen.
-- column parties_for VARCHAR[]: All parties that voted for.
-- column parties_against VARCHAR[]: All parties that voted against.
with candidates as materialized (
    select * from motion_positions where len(mispredicted) >= greatest(2, count_parties / 5)
),

sides as (
    select
        motion_id,
        date,
        list_sort(list(party) filter (vote = 'voor')) as parties_for,
        list_sort(list(party) filter (vote = 'tegen')) as parties_against,
        coalesce(list(party) filter (is_mistake), []) as mistaken,
    from party_votes
    semi join candidates using (motion_id)
    group by motion_id, date
),

meant as (
    select
        * exclude (mispredicted),
        list_sort(list_filter(candidates.mispredicted, lambda party: party not in mistaken)) as mispredicted,
        if(len(parties_for) <= len(parties_against), 'voor', 'tegen') as allies_vote,
        list_filter(
            if(allies_vote = 'voor', parties_for, parties_against), lambda party: party not in mistaken
        ) as allies,
    from candidates
    inner join sides using (motion_id)
),

final as (
    select * from meant where len(mispredicted) >= greatest(2, count_parties / 5, count_minority / 2)
)

select * from final order by date, motion_id
