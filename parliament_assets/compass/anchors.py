"""Decides which parties hold one window to the next."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from parliament_assets.compass.geometry.choices import Floats
from parliament_assets.compass.lineage import Lineage

REMEMBERED_VOTES = 500


class Seating(NamedTuple):
    """Who sits in a window."""

    window_id: str
    vectors: dict[str, Floats]  # by party
    seats: dict[str, int | None]
    party_of: dict[str, str]  # by mp_id
    counts: dict[str, int]  # by party, its contested votes


def remember(earlier: Sequence[Seating]) -> Seating:
    """The last of those windows, with each party at its mean place over the chamber's last contested votes.

    A thin quarter on one subject would else pass its tilt on to all that follow.
    """
    last, left = earlier[-1], REMEMBERED_VOTES
    vectors = {party: [vector] for party, vector in last.vectors.items()}
    weights = {party: [max(count, 1.0)] for party, count in last.counts.items()}
    left -= max(last.counts.values())
    for seating in reversed(earlier[:-1]):
        if left <= 0:
            break
        count = max(1, *seating.counts.values())
        for party in vectors.keys() & seating.vectors.keys():
            vectors[party].append(seating.vectors[party])
            weights[party].append(seating.counts[party] * min(left / count, 1))
        left -= count
    return last._replace(vectors={party: np.average(vectors[party], 0, weights[party]) for party in vectors})


def find_anchors(current: Seating, previous: Seating, lineage: Lineage) -> dict[str, Floats]:
    """For each party that sat before, under whatever name, where it stood."""
    anchors = {}
    for party in current.vectors:
        if party in previous.vectors:
            anchors[party] = previous.vectors[party]
        elif weights := _former_selves(party, current, previous, lineage):
            vectors = [previous.vectors[former] for former in weights]
            anchors[party] = np.average(vectors, axis=0, weights=list(weights.values()))
    return anchors


def _former_selves(party: str, current: Seating, previous: Seating, lineage: Lineage) -> dict[str, int]:
    # A party that is still there is its own anchor. One that split off from it is new.
    gone = previous.vectors.keys() - current.vectors.keys()
    if origins := lineage.origins(party, previous.vectors):
        return {name: previous.seats[name] or 1 for name in origins if name in gone}
    # A change of name that the lineage does not know shows in the members: most come from parties that are gone.
    came_from = [previous.party_of.get(mp_id) for mp_id, name in current.party_of.items() if name == party]
    carried = Counter(name for name in came_from if name is not None and name in gone)
    return dict(carried) if 2 * carried.total() > len(came_from) else {}
