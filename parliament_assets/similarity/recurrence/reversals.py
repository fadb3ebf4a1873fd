"""Builds `reversals`."""

import pyarrow as pa
from duckdb import DuckDBPyConnection

from parliament_assets.similarity.sides import VOTES, compare_sides
from parliament_assets.similarity.stored import places_in

# Only the last time that it was asked: a party that turned once has not turned again each time that it comes up.
LAST_ASKED = """
    select recurrences.motion_id, earlier_id, later.window_id, later.date, earlier.date as earlier_date, score,
        later.day_order, earlier.day_order as earlier_order
    from recurrences
    join motions as later using (motion_id)
    join motions as earlier on earlier.motion_id = earlier_id
    where is_firm
    qualify earlier.date = max(earlier.date) over (partition by recurrences.motion_id)"""
REVERSALS = """
    with sides as (
        from compared_sides
        -- A party that votes for one motion and against another on one day sees a difference between them.
        qualify bool_and(vote != earlier_vote) over (partition by motion_id, party, earlier_party)
            and bool_and(vote != earlier_vote) over (partition by earlier_id, party, earlier_party, date)
    ),
    -- Of several motions on one day, the pair that agrees best stands for all.
    closest as (
        from sides
        qualify row_number() over (
            partition by motion_id, party, earlier_party order by score desc, earlier_order desc, earlier_id
        ) = 1
    ),
    firsts as (
        from closest
        qualify row_number() over (
            partition by earlier_id, party, earlier_party order by date, score desc, day_order, motion_id
        ) = 1
    ),
    governing as (
        select date, list(party) as parties
        from (select date from firsts union select earlier_date from firsts)
        join cabinet_names on date between first_day and last_day
        group by date
    )
    select
        firsts.* exclude (day_order, earlier_order),
        list_contains(now.parties, party) as is_governing,
        list_contains(before.parties, earlier_party) as was_governing
    from firsts
    left join governing as now on now.date = firsts.date
    left join governing as before on before.date = earlier_date
    order by firsts.date, day_order, motion_id, party, earlier_party"""


def build_reversals(db: DuckDBPyConnection) -> dict[str, pa.Table]:
    pairs = db.sql(LAST_ASKED).to_arrow_table()
    earlier, later = pairs["earlier_id"].to_pylist(), pairs["motion_id"].to_pylist()
    motion_ids = sorted({*earlier, *later})
    places = places_in(motion_ids, earlier), places_in(motion_ids, later)
    sides = compare_sides(db, motion_ids, *places, only_changes=False)
    names, votes = pa.array(sides.names, pa.string()), pa.array([VOTES.get(side) for side in range(max(VOTES) + 1)])
    columns = {
        "party": names.take(sides.parties),
        "earlier_party": names.take(sides.earlier_parties),
        "vote": votes.take(sides.later_votes),
        "earlier_vote": votes.take(sides.earlier_votes),
    }
    rows = pairs.take(sides.pairs)
    db.register("compared_sides", pa.table({name: rows[name] for name in rows.column_names} | columns))
    try:
        return {"reversals": db.sql(REVERSALS).to_arrow_table()}
    finally:
        db.unregister("compared_sides")
