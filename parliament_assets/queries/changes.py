"""Who moved: the parties' turning points, and what they did around elections and changes of cabinet."""

import datetime
from collections import ChainMap
from typing import Any, NamedTuple

from duckdb import DuckDBPyConnection

from parliament_assets.compass.lineage import read_lineage
from parliament_assets.queries.cited import CitedVote, cite
from parliament_assets.queries.parties import find_party
from parliament_assets.queries.periods import parse_period
from parliament_assets.queries.required import require_built


class AgreementShift(NamedTuple):
    """The votes in which two parties voted alike, of those in which both voted."""

    party: str
    alike_before: int
    votes_before: int
    alike_after: int
    votes_after: int


class ShownVote(NamedTuple):
    choice: str | None  # of the party: voor or tegen
    vote: CitedVote


class Change(NamedTuple):
    """A party's votes from `first_day` up to some day, against those from then up to `last_day`."""

    first_day: datetime.date
    last_day: datetime.date
    count_votes_before: int
    count_votes_after: int
    dx: float
    dy: float
    dx_margin: float  # the two margins hold together, at 95%
    dy_margin: float
    distance: float
    closer_to: AgreementShift | None
    further_from: AgreementShift | None
    votes: list[ShownVote]  # the later ones that show it best; only for a move


class TurningPoint(NamedTuple):
    party: str
    date: datetime.date
    date_by_votes: datetime.date  # where it differs, `date` is the first sitting since it joined or left the cabinet
    earliest_date: datetime.date  # the change came after this sitting day
    latest_date: datetime.date  # and on or before this one
    is_gradual: bool
    event_date: datetime.date | None
    event: str | None  # near in time, and not shown to be the cause
    change: Change


class EventMove(NamedTuple):
    event_date: datetime.date
    event: str
    party: str
    role: str | None  # joined or left
    verdict: str  # moved or undecided
    change: Change


def turning_points(
    db: DuckDBPyConnection, party: str | None = None, *, window: str | int | None = None
) -> list[TurningPoint]:
    """The lasting changes of one party under all its names, or of all parties, in order of date."""
    return [TurningPoint(*row) for row in _select(db, "turning_points", TurningPoint._fields, "date", party, window)]


def event_moves(
    db: DuckDBPyConnection, party: str | None = None, *, window: str | int | None = None
) -> list[EventMove]:
    """Before against after each election, each fall of a cabinet, and each day on which a party joined or left one."""
    return [EventMove(*row) for row in _select(db, "event_moves", EventMove._fields, "event_date", party, window)]


def move_direction(dx: float, dy: float, dx_margin: float = 0, dy_margin: float = 0) -> list[str]:
    """Left or right, then up or down. The lesser axis counts only beyond its margin, and if it is no small part."""
    longest = max(abs(dx), abs(dy))
    return [
        high if size > 0 else low
        for low, high, size, margin in [("left", "right", dx, dx_margin), ("down", "up", dy, dy_margin)]
        if abs(size) == longest or abs(size) > max(margin, longest / 2)
    ]


def _select(
    db: DuckDBPyConnection, table: str, fields: tuple[str, ...], day: str, party: str | None, window: str | int | None
) -> list[tuple[Any, ...]]:
    require_built(db, table)
    names = [name for (name,) in db.sql(f"select distinct party from {table}").fetchall()]
    lineage = read_lineage(db)
    if party is not None:
        names = lineage.selves(find_party(db, party), names)
    days = (datetime.date.min, datetime.date.max) if window is None else parse_period(db, window)[1:]
    query = f"""
        select {", ".join(fields[:-1] + Change._fields[:-1])}, motion_ids
        from {table} where list_contains($1::text[], party) and {day} between $2 and $3
        order by {day}, distance desc, party"""
    rows = db.execute(query, [names, *days]).fetchall()
    cited, own = cite(db, [motion_id for *_, motion_ids in rows for motion_id in motion_ids]), len(fields) - 1
    query = """
        select party, map(list(motion_id), list(vote))
        from party_votes where motion_id in (select unnest($1::text[])) group by party"""
    cast = dict(db.execute(query, [list(cited)]).fetchall())

    def change(party: str, *values: Any) -> Change:
        *measures, closer, further, motion_ids = values
        shifts = (shift and AgreementShift(**shift) for shift in (closer, further))
        choices = ChainMap(*(cast[name] for name in lineage.selves(party, cast, "rename")))
        votes = [ShownVote(choices.get(one), cited[one]) for one in motion_ids if one in cited]
        return Change._make([*measures, *shifts, votes])

    return [(*row[:own], change(row[fields.index("party")], *row[own:])) for row in rows]
