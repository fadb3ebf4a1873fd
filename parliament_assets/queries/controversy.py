"""How divided the chamber was: its closest votes, and its polarization per quarter."""

from datetime import date
from typing import NamedTuple, Unpack

from duckdb import DuckDBPyConnection

from parliament_assets.queries.motions import CAVEATS, IN_ORDER
from parliament_assets.queries.selection import Selection, select
from parliament_assets.queries.within import select_within


class CloseVote(NamedTuple):
    date: date
    case_number: str | None
    seats_for: int | None
    seats_against: int | None
    controversy: float
    outcome: str | None
    title: str | None
    is_roll_call: bool | None
    motion_id: str
    url: str | None
    contradicts_tally: bool  # the declared outcome is not what the seats add up to
    count_for: int | None  # the figure to quote: the Kamer's declared count if the source has it, else the seats
    count_against: int | None
    differs_from_declared: bool  # the seats do not add up to the declared count


def controversy(db: DuckDBPyConnection, *, limit: int | None = None, **selection: Unpack[Selection]) -> list[CloseVote]:
    """The closest votes first, by the declared count where there is one; equally close ones in the order taken."""
    query = f"""
        select
            motions.date, case_number, motions.seats_for, motions.seats_against, controversy, outcome, title,
            is_roll_call, motion_id, url, {CAVEATS}
        from motion_controversy
        inner join motions using (motion_id)
        order by controversy desc, {IN_ORDER}
        limit $limit"""
    return [CloseVote(*row) for row in select_within(db, select(db, **selection), query, limit=limit)]


class Polarization(NamedTuple):
    window_id: str
    count_votes: int
    polarization: float | None
    mean_controversy: float
    count_coalition_votes: int
    coalition_distance: float | None
    count_seats: int | None  # behind `polarization`
    count_gone_parties: int | None  # by the last vote, and so not in it


def polarization(db: DuckDBPyConnection, *, window: str | int | None = None) -> list[Polarization]:
    """Per quarter. Of a quarter that the period cuts, `polarization` is still that of the whole quarter."""
    query = f"select {', '.join(Polarization._fields)} from window_polarization order by window_id"
    return [Polarization(*row) for row in select_within(db, window, query)]
