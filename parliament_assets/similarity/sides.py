"""How parties voted on pairs of motions. `similar`, the site and `reversals` all go by this one rule.

To be absent or divided is no side, and neither is a vote that was declared a mistake. A party is followed through
renames and mergers, but a split makes a new party.
"""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection
from numpy.typing import NDArray

from parliament_assets.compass.geometry.choices import Indices
from parliament_assets.compass.lineage import Lineage, read_lineage

NOT_LISTED, NO_SIDE, FOR, AGAINST = range(4)
VOTES = {FOR: "voor", AGAINST: "tegen"}
SIDES = f"""
    select place, list_position($1::varchar[], party) - 1 as party,
        case when is_mistake then {NO_SIDE} when vote = 'voor' then {FOR} when vote = 'tegen' then {AGAINST}
            else {NO_SIDE} end as side
    from party_votes join compared_motions using (motion_id)"""
# The largest first, as they are then named.
PARTIES = """
    select party from party_votes semi join compared_motions using (motion_id)
    group by party order by arg_max(party_size, (date, motion_id)) desc, party"""
DAYS = "select date as day from compared_motions join motions using (motion_id) order by place"


class Sides(NamedTuple):
    """An entry per pair of motions and party that took a side in both, in order of pair."""

    names: list[str]  # of the parties
    pairs: Indices
    parties: Indices  # as called at the later vote
    earlier_parties: Indices  # another after a rename or merger
    earlier_votes: NDArray[np.int8]  # FOR or AGAINST
    later_votes: NDArray[np.int8]
    count_compared: Indices  # per pair, the parties of the later vote that took a side in both


def compare_sides(
    db: DuckDBPyConnection, motion_ids: Sequence[str], earlier: Indices, later: Indices, *, only_changes: bool = True
) -> Sides:
    """For pairs of places in `motion_ids`."""
    names, sides, days = _read_sides(db, motion_ids)
    count_compared = np.zeros(len(earlier), dtype=np.intp)
    found = [(np.empty(0, dtype=np.intp),) * 3]
    for pairs, lineage in _alike(read_lineage(db), sides, days, earlier, later):
        before, after = sides[earlier[pairs]], sides[later[pairs]]
        among = [names[at] for at in np.flatnonzero(before[0] != NOT_LISTED)]
        links = [
            (party, names.index(origin))
            for party in np.flatnonzero((after > NO_SIDE).any(axis=0))
            for origin, kind in lineage.origins(names[party], among).items()
            if kind != "split"
        ]
        if not links:
            continue
        parties, origins = np.array(links).T
        before, after = before[:, origins], after[:, parties]
        is_compared = (before > NO_SIDE) & (after > NO_SIDE)
        firsts = np.unique(parties, return_index=True)[1]
        count_compared[pairs] = np.logical_or.reduceat(is_compared, firsts, axis=1).sum(axis=1)
        rows, columns = np.nonzero(is_compared & (before != after) if only_changes else is_compared)
        found.append((pairs[rows], parties[columns], origins[columns]))
    pairs, parties, origins = map(np.concatenate, zip(*found, strict=True))
    order = np.argsort(pairs, kind="stable")
    pairs, parties, origins = pairs[order], parties[order], origins[order]
    votes = sides[earlier[pairs], origins], sides[later[pairs], parties]
    return Sides(names, pairs, parties, origins, *votes, count_compared)


def _read_sides(
    db: DuckDBPyConnection, motion_ids: Sequence[str]
) -> tuple[list[str], NDArray[np.int8], NDArray[np.datetime64]]:
    """The parties, a matrix of motions x parties, and the motions' days."""
    columns = {"motion_id": pa.array(motion_ids, pa.string()), "place": np.arange(len(motion_ids))}
    db.register("compared_motions", pa.table(columns))
    try:
        names = [party for (party,) in db.sql(PARTIES).fetchall()]
        votes, days = db.sql(SIDES, params=[names]).fetchnumpy(), db.sql(DAYS).fetchnumpy()["day"]
    finally:
        db.unregister("compared_motions")
    sides = np.full((len(motion_ids), len(names)), NOT_LISTED, dtype=np.int8)
    sides[votes["place"], votes["party"]] = votes["side"]
    return names, sides, np.asarray(days, dtype="datetime64[D]")


def _alike(
    lineage: Lineage, sides: NDArray[np.int8], days: NDArray[np.datetime64], earlier: Indices, later: Indices
) -> Iterator[tuple[Indices, Lineage]]:
    """The pairs, in groups that have the same parties at the earlier vote and the same lineage at the later."""
    if not (len(earlier) and sides.size):
        return
    listed = np.packbits(sides != NOT_LISTED, axis=1)
    rosters = np.unique(listed.view(f"V{listed.shape[1]}").ravel(), return_inverse=True)[1]
    changes = sorted({date.min, *(link.date for link in lineage.links if link.kind != "split")})
    eras = np.searchsorted(np.array(changes, dtype="datetime64[D]"), days, side="right") - 1
    keys = rosters[earlier] * len(changes) + eras[later]
    order = np.argsort(keys, kind="stable")
    for pairs in np.split(order, np.flatnonzero(np.diff(keys[order])) + 1):
        yield pairs, lineage.until(changes[eras[later[pairs[0]]]])
