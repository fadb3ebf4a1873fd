"""Today's parties, and how each voted on some motions under its own or an earlier name."""

from collections.abc import Sequence
from datetime import date
from functools import cache
from typing import NamedTuple

import numpy as np
from duckdb import DuckDBPyConnection

from parliament_assets.compass.geometry.choices import Choices, Floats
from parliament_assets.compass.lineage import Lineage, read_lineage
from parliament_assets.compass.seats import gone_parties
from parliament_assets.compass.votes import Scope, among, packed, read_votes

LATEST_VOTES = 100  # from which it is seen who sits
SIGNS = {"voor": 1, "tegen": -1}

SINCE = f"select min(date), max(date) from (select date from motions order by date desc limit {LATEST_VOTES})"
POSITIONS = """
    select window_id, party, x, y from party_positions where window_id = (select max(window_id) from party_positions)"""
FIRST_DAYS = "select party, first_day from party_names where first_day is not null"
CAST = f"""
    select motion_id, min(date), list(party order by party), list(if(is_mistake, 'vergissing', vote) order by party)
    from party_votes where date >= $first_day and {among("motion_ids")} group by motion_id"""


class Ballot(NamedTuple):
    vote: str  # as in `party_votes`; vergissing for a declared mistake; unseated if it was no party yet
    voted_as: tuple[str, ...] = ()  # its earlier name, or the parties that merged into it


class SeatedParties(NamedTuple):
    """Those that sat at the last vote, from left to right."""

    names: list[str]
    seats: list[int | None]
    xy: Floats  # on the latest compass; NaN for a party that is too new to be on it
    window_id: str | None  # of that compass
    last_day: date
    lineage: Lineage

    def ballots(self, db: DuckDBPyConnection, motion_ids: Sequence[str], first_day: date) -> list[list[Ballot]]:
        """Per motion and party. A merger has the vote on which its parts agreed; a split-off has only its own."""
        found = db.execute(CAST, {"first_day": first_day, "motion_ids": packed(motion_ids)}).fetchall()
        cast = {motion_id: (day, dict(zip(parties, votes, strict=True))) for motion_id, day, parties, votes in found}
        first_days = dict(db.sql(FIRST_DAYS).fetchall())
        selves = cache(lambda party, listed: _earlier_selves(party, listed, self.lineage))

        def ballot(party: str, day: date, votes: dict[str, str]) -> Ballot:
            if party in votes:
                return Ballot(votes[party])
            if names := selves(party, tuple(votes)):
                return Ballot(votes[names[0]] if len({votes[name] for name in names}) == 1 else "verdeeld", names)
            has_sat = selves(party, tuple(name for name, first in first_days.items() if first <= day))
            return Ballot("afwezig" if has_sat else "unseated")

        taken = [cast.get(motion_id, (self.last_day, {})) for motion_id in motion_ids]
        return [[ballot(party, day, votes) for party in self.names] for day, votes in taken]


def seated_parties(db: DuckDBPyConnection) -> SeatedParties:
    [(first_day, last_day)] = db.sql(SINCE).fetchall()
    votes = read_votes(db, Scope(first_day or date.max), dossiers=False)
    lineage, gone = read_lineage(db).until(last_day or date.max), gone_parties(votes)
    seats = {party: size for party, size in zip(votes.parties, votes.last_sizes(), strict=True) if party not in gone}
    seats = {party: size for party, size in seats.items() if not _has_successor(party, list(seats), lineage)}
    positions = db.sql(POSITIONS).fetchall()
    placed = {party: (x, y) for _, party, x, y in positions if None not in (x, y)}
    xy = {}
    for party in seats:
        selves = _earlier_selves(party, tuple(placed), lineage)
        xy[party] = placed[selves[0]] if len(selves) == 1 else (np.nan, np.nan)
    names = sorted(seats, key=lambda party: (np.nan_to_num(xy[party][0], nan=np.inf), party))
    points = np.array([xy[party] for party in names]).reshape(-1, 2)
    window_id = positions[0][0] if positions else None
    return SeatedParties(names, [seats[party] for party in names], points, window_id, last_day, lineage)


def choices_of(ballots: list[list[Ballot]], count_parties: int) -> Choices:
    """Parties by motions. A missed vote, an even split and a declared mistake are gaps."""
    signs = [[SIGNS.get(ballot.vote, 0) for ballot in row] for row in ballots]
    return np.array(signs, dtype=np.int8).reshape(len(ballots), count_parties).T


def _has_successor(party: str, listed: list[str], lineage: Lineage) -> bool:
    """Seats show a rename or merger only where the source gives them."""
    return (successor := lineage.track(party)) != party and successor in listed


def _earlier_selves(party: str, listed: tuple[str, ...], lineage: Lineage) -> tuple[str, ...]:
    return tuple(name for name, kind in lineage.origins(party, listed).items() if kind != "split")
