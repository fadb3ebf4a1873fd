-- One row per name of a party. A renamed party is one party: join this to a table that
-- counts per name, and group by latest_name. A merger or a split makes another party.
-- key: party
-- column party
-- column latest_name VARCHAR: The name under which the party voted last.
-- column names VARCHAR[]: All its names, in the order in which it voted under them.
-- column first_day DATE: Its first vote under this name; null without any.
-- column last_day DATE: Its last.
with recursive renames as (
    select predecessor as party, successor as other_name from party_lineage where kind = 'rename'
    union
    select successor, predecessor from party_lineage where kind = 'rename'
),

spans as materialized (
    select party, min(date) as first_day, max(date) as last_day from party_votes group by party
),

named as (
    select party from spans
    union
    select party from renames
    union
    select party from motion_submitters where party is not null
),

same_party as (
    select party, party as other_name from named
    union
    select same_party.party, renames.other_name
    from same_party
    inner join renames on same_party.other_name = renames.party
),

grouped as (
    select same_party.party, list(other_name order by last_day nulls first, other_name) as names
    from same_party
    left join spans on same_party.other_name = spans.party
    group by same_party.party
)

select *, names[-1] as latest_name from grouped left join spans using (party) order by party
