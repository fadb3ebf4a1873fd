-- One row per motion and party or member that the source lists: `motions.voting_results` as rows.
-- key: motion_id, position
-- quarterly
-- column motion_id
-- column window_id
-- column date
-- column position INTEGER: Its place in `voting_results`, from 1.
-- column actor VARCHAR: The party or member, as the source writes them.
-- column party
-- column mp_id VARCHAR: The member; null in a party's own row.
-- column vote VARCHAR: voor, tegen or afwezig.
-- column party_size INTEGER: The party's seats on that day.
-- column seats INTEGER: Seats that the row counts for: 1 for a member, and for a party those without a row of their own.
-- column is_mistake BOOLEAN: The actor said afterwards that it had voted wrongly. The vote stands.
with parsed as (
    select
        motion_id,
        window_id,
        date,
        from_json(voting_results, '[{
            "actor": "varchar", "party": "varchar", "mp_id": "varchar", "vote": "varchar",
            "party_size": "integer", "seats": "integer", "is_mistake": "boolean"
        }]') as votes,
    from motions
    where list_contains($windows, window_id)
)

select
    * exclude (votes),
    generate_subscripts(votes, 1) as position,
    unnest(votes, recursive := true),
from parsed
