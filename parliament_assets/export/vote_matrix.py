"""The votes as an actor x vote matrix of 1 (for), 0 (against) and NA, which R's `pscl::rollcall` reads as it is."""

from pathlib import Path

import numpy as np
from duckdb import DuckDBPyConnection

from parliament_assets.cells import write_csv

CHOICES = {
    "party_matrix": "select party as actor, date, motion_id, vote from party_votes where vote in ('voor', 'tegen')",
    # R wants row names that are unique, so namesakes get their id added.
    "member_matrix": """
        with members as (
            select mp_id, concat(max(mp_name), ' (', arg_max(party, (date, motion_id)), ')') as label
            from recorded_votes
            group by mp_id
        ),
        actors as (
            select mp_id, if(count(*) over (partition by label) > 1, label || ' ' || mp_id, label) as actor from members
        )
        select actor, date, motion_id, vote from recorded_votes inner join actors using (mp_id)""",
}
CODES = np.array(["0", "1", "NA"], dtype=object)
NO_VOTE = 2  # its place in CODES


def write_matrix(db: DuckDBPyConnection, source: str, path: Path) -> int:
    """A row per actor and a column per vote, in the order taken and named by its motion_id. Returns the rows.

    `source` has the columns of one of CHOICES.
    """
    choices = f"with choices as materialized (from {source})"
    numbered = """
        select motion_id, row_number() over (order by date, day_order, motion_id) - 1 as place
        from (select distinct motion_id, date from choices)
        left join (select motion_id, day_order from motions) using (motion_id)"""
    motion_ids = [motion_id for motion_id, _ in db.sql(f"{choices} {numbered} order by 2").fetchall()]
    actors = db.sql(f"""
        {choices}
        select actor, list(place) as places, list((vote = 'voor')::tinyint) as votes
        from choices inner join ({numbered}) using (motion_id)
        group by actor order by actor""").to_arrow_table()
    matrix = np.full((len(actors), len(motion_ids)), NO_VOTE, dtype=np.int8)
    for row, places, votes in zip(matrix, actors["places"], actors["votes"], strict=True):
        row[places.values.to_numpy()] = votes.values.to_numpy()
    with path.open("w", encoding="utf-8", newline="") as file:
        rows = ([actor, *CODES[row]] for actor, row in zip(actors["actor"].to_pylist(), matrix, strict=True))
        write_csv(file, ["actor", *motion_ids], rows)
    return len(actors)
