"""What the selects of the findings need from rules that are written in Python."""

from collections.abc import Sequence

import pyarrow as pa
from duckdb import DuckDBPyConnection

from parliament_assets.compass.events import read_events
from parliament_assets.queries.changes import move_direction
from parliament_assets.queries.parties import party_spellings, voting_parties
from parliament_assets.queries.shares import MIN_VOTES
from parliament_assets.similarity.families import group_numbers, version_links
from parliament_assets.similarity.recurrence.requests import operative_part, request_of

REVERSED = """
    select motion_id, title, body from motions left join motion_texts using (motion_id)
    where motion_id in (select unnest([motion_id, earlier_id]) from reversals)"""
# A quarterly step has no margins per axis.
SHIFTS = """
    select dx, dy, dx_margin, dy_margin from turning_points union select dx, dy, 0, 0 from party_moves"""


def findings_tables(db: DuckDBPyConnection) -> dict[str, pa.Table]:
    """By the names under which the selects read them."""
    roles = [(event.date, *role) for event in read_events(db) for role in event.roles.items()]
    requests = [
        (motion_id, request_of(title, body), operative_part(body) is not None)
        for motion_id, title, body in db.sql(REVERSED).fetchall()
    ]
    links = version_links(db)
    linked = sorted({motion_id for link in links for motion_id in link})
    families = list(zip(linked, group_numbers(linked, links).tolist(), strict=True))
    directions = [(*shift, "_".join(reversed(move_direction(*shift)))) for shift in db.sql(SHIFTS).fetchall()]
    sizes = dict.fromkeys(("dx", "dy", "dx_margin", "dy_margin"), pa.float64())
    spellings = list(party_spellings(db, voting_parties(db)).items())
    return {
        "directions": _table(directions, **sizes, direction=pa.string()),
        "party_spellings": _table(spellings, spelling=pa.string(), party=pa.string()),
        "cabinet_roles": _table(roles, date=pa.date32(), party=pa.string(), role=pa.string()),
        "reversed_requests": _table(requests, motion_id=pa.string(), request=pa.string(), is_quoted=pa.bool_()),
        "motion_families": _table(families, motion_id=pa.string(), family=pa.int64()),
        "thresholds": pa.table({"min_votes": [MIN_VOTES]}),
    }


def _table(rows: Sequence[tuple[object, ...]], **types: pa.DataType) -> pa.Table:
    return pa.Table.from_pylist([dict(zip(types, row, strict=True)) for row in rows], pa.schema(types))
