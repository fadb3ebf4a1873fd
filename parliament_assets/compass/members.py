"""Places members: on their party's point, moved by the votes in which they are recorded as differing from it."""

from collections import defaultdict
from datetime import date
from typing import NamedTuple

import numpy as np
from duckdb import DuckDBPyConnection
from numpy.typing import NDArray

from parliament_assets.compass.geometry.choices import Floats
from parliament_assets.compass.placement import PlacedMember
from parliament_assets.compass.votes import Scope


class Stint(NamedTuple):
    """The votes that a member cast for one party in one quarter."""

    last_day: date
    mp_id: str
    party: str
    mp_name: str | None
    count_votes: int
    count_recorded: int


class Difference(NamedTuple):
    day: date
    motion_id: str
    mp_id: str
    size: int  # the member's choice less the party's: 2 or -2, and half that where the party split evenly


class Roll(NamedTuple):
    """Both in order of date."""

    stints: list[Stint]
    differences: list[Difference]

    def between(self, first_day: date, last_day: date) -> "Roll":
        """Give it whole quarters."""
        stints = [stint for stint in self.stints if first_day <= stint.last_day <= last_day]
        return Roll(stints, [difference for difference in self.differences if first_day <= difference.day <= last_day])


def read_roll(db: DuckDBPyConnection, scope: Scope) -> Roll:
    cast = f"(from mp_votes where vote != 'afwezig' and party is not null and {scope.condition})"
    stints = f"""
        select max(date), mp_id, party, mp_name, count(*), count(*) filter (is_recorded)
        from {cast} group by window_id, mp_id, party, mp_name order by all"""
    differences = f"""
        select member.date, motion_id, mp_id,
            if(member.vote = 'voor', 1, -1) * if(party_votes.vote = 'verdeeld', 1, 2)
        from {cast} as member inner join party_votes using (motion_id, party)
        where is_recorded and party_votes.vote not in (member.vote, 'afwezig') order by all"""
    return Roll(
        [Stint(*row) for row in db.execute(stints, scope.parameters).fetchall()],
        [Difference(*row) for row in db.execute(differences, scope.parameters).fetchall()],
    )


def place_members(
    roll: Roll, points: dict[str, Floats], motion_ids: NDArray[np.object_], loadings: Floats
) -> tuple[list[PlacedMember], Floats]:
    """One who changed party stands between the two, by the votes cast for each. `loadings` has a row per motion."""
    stints, differences = defaultdict(list), defaultdict(list)
    for stint in roll.stints:
        if stint.party in points:
            stints[stint.mp_id].append(stint)
    for difference in roll.differences:
        differences[difference.mp_id].append(difference)
    fitted = {motion_id: row for row, motion_id in enumerate(motion_ids)} if differences else {}
    members, vectors = [], np.zeros((len(stints), loadings.shape[1]))
    for vector, (mp_id, own) in zip(vectors, sorted(stints.items()), strict=True):
        total = sum(stint.count_votes for stint in own)
        for stint in own:
            vector += stint.count_votes / total * points[stint.party]
        for difference in differences[mp_id]:
            if difference.motion_id in fitted:
                vector += difference.size * loadings[fitted[difference.motion_id]]
        dissents = sum(abs(difference.size) == 2 for difference in differences[mp_id])
        members.append(
            PlacedMember(mp_id, own[-1].mp_name, own[-1].party, sum(s.count_recorded for s in own), dissents)
        )
    return members, vectors
