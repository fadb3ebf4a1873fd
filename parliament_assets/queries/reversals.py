"""Parties that voted the other way when the same thing was asked again."""

import datetime
from typing import NamedTuple, Unpack

from duckdb import DuckDBPyConnection

from parliament_assets.queries.motions import LATEST_FIRST, Motion, read_motions
from parliament_assets.queries.names import all_names
from parliament_assets.queries.parties import find_party
from parliament_assets.queries.required import require_built
from parliament_assets.queries.selection import Selection, select
from parliament_assets.queries.within import select_within
from parliament_assets.similarity.recurrence.requests import request_of

REVERSALS = f"""
    select motion_id, earlier_id, party, vote, is_governing, earlier_party, earlier_vote, was_governing, score
    from reversals join motions using (motion_id)
    where $names::varchar[] is null or list_has_all($names, [party, earlier_party])
    order by {LATEST_FIRST}, motion_id, earlier_id, vote, party, earlier_party
    limit $limit"""
REQUESTS = """
    select motion_id, title, body from motions left join motion_texts using (motion_id)
    where motion_id in (select unnest($1::varchar[]))"""


class Reversal(NamedTuple):
    party: str  # as it was called at the later vote
    date: datetime.date
    vote: str
    is_governing: bool | None  # None if no cabinet is known for that day
    request: str  # from the official text where there is one, else the subject
    earlier_party: str
    earlier_date: datetime.date
    earlier_vote: str
    was_governing: bool | None
    earlier_request: str
    score: float  # how far the words of the two requests agree, up to 1
    motion: Motion
    earlier_motion: Motion


def reversals(
    db: DuckDBPyConnection, party: str | None = None, *, limit: int | None = 20, **selection: Unpack[Selection]
) -> list[Reversal]:
    """The latest first. `party` counts under all its names, and the selection holds the later vote."""
    require_built(db, "reversals")
    names = all_names(db, find_party(db, party)) if party is not None else None
    rows = select_within(db, select(db, **selection), REVERSALS, names=names, limit=limit)
    motion_ids = sorted({motion_id for row in rows for motion_id in row[:2]})
    motions = dict(zip(motion_ids, read_motions(db, motion_ids), strict=True))
    requests = {row[0]: request_of(*row[1:]) for row in db.sql(REQUESTS, params=[motion_ids]).fetchall()}
    return [
        Reversal(
            name,
            motions[later].date,
            vote,
            governs,
            requests[later],
            old_name,
            motions[earlier].date,
            old_vote,
            governed,
            requests[earlier],
            score,
            motions[later],
            motions[earlier],
        )
        for later, earlier, name, vote, governs, old_name, old_vote, governed, score in rows
    ]
