"""Reads the aligned chain back, and finds the compass axes in it."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

import numpy as np
from duckdb import DuckDBPyConnection

from parliament_assets.compass.geometry.axes import Axes, axes_along, principal_direction
from parliament_assets.compass.geometry.choices import Floats
from parliament_assets.compass.placement import PlacedMember, PlacedParty, Placement
from parliament_assets.errors import ParliamentError
from parliament_assets.quarters import Quarter
from parliament_assets.warehouse.tables.geometry import LOOKBACK

ENDS = {"left": -1, "right": 1, "down": -1, "up": 1, None: 0}


class Window(NamedTuple):
    quarter: Quarter
    is_pooled: bool
    is_anchored: bool  # to the window before it, so that the two can be compared
    placement: Placement
    split_covariance: Floats  # of its votes, in the aligned space

    @property
    def fitted_days(self) -> tuple[date, date]:
        return (self.quarter - (LOOKBACK if self.is_pooled else 0)).first_day, self.quarter.last_day


def read_chain(db: DuckDBPyConnection, *, members: bool = False) -> list[Window]:
    """The usable windows in order."""
    joined = "svd_vectors inner join window_svd using (window_id, entity_type, entity_id)"
    parties = f"""
        select window_id, entity_id, seats, count_votes, count_contested, svd_vectors.vector, covariance
        from {joined} where entity_type = 'party' order by window_id, entity_id"""
    seated = f"""
        select window_id, entity_id, mp_name, party, count_recorded, count_dissents, svd_vectors.vector
        from {joined} where entity_type = 'mp' and $1 order by window_id, entity_id"""
    windows = """
        select window_id, windows.status = 'pooled', window_alignments.status = 'aligned', degrees_of_freedom,
            rotation[: dimensions * len(translation)], dimensions, split_covariance
        from windows inner join window_alignments using (window_id) order by window_id"""
    party_rows, member_rows = defaultdict(list), defaultdict(list)
    for window_id, *row in db.sql(parties).fetchall():
        party_rows[window_id].append(row)
    for window_id, *row in db.execute(seated, [members]).fetchall():
        member_rows[window_id].append(row)
    chain = []
    for window_id, is_pooled, is_anchored, freedom, rotation, dimensions, splits in db.sql(windows).fetchall():
        if rows := party_rows[window_id]:
            frame = np.reshape(rotation, (dimensions, -1))
            placement = Placement(
                parties=[PlacedParty(*row[:-2]) for row in rows],
                vectors=np.array([row[-2] for row in rows]),
                members=[PlacedMember(*row[:-1]) for row in member_rows[window_id]],
                member_vectors=np.reshape([row[-1] for row in member_rows[window_id]], (-1, frame.shape[1])),
                covariances=np.reshape([row[-1] for row in rows], (-1, dimensions, dimensions)),
                frame=frame,
                freedom=freedom,
            )
            turned = frame.T @ np.reshape(splits or np.zeros(dimensions**2), (dimensions, -1)) @ frame
            chain.append(Window(Quarter.parse(window_id), is_pooled, is_anchored, placement, turned))
    return chain


def read_axes(db: DuckDBPyConnection) -> Axes | None:
    rows = db.sql("select direction, origin, explained_variance from political_axes order by axis").fetchall()
    return Axes(*(np.array(column).T for column in zip(*rows, strict=True))) if rows else None


def find_axes(
    db: DuckDBPyConnection, chain: Sequence[Window], left: Sequence[str] = (), right: Sequence[str] = ()
) -> Axes:
    """x is the principal axis of the votes of all windows, and y that of the parties at right angles to it.

    With anchors, x runs from the mean of `left` to the mean of `right`.
    """
    names = np.array([name for window in chain for name in window.placement.names])
    vectors = np.concatenate([window.placement.vectors for window in chain])
    known = db.sql("select party, side, pole from parties").fetchall()
    ends = {party: (ENDS[side], ENDS[pole]) for party, side, pole in known}
    sides, poles = np.array([ends.get(name, (0, 0)) for name in names], dtype=np.float64).T
    weights = np.array([party.count_contested or 1.0 for window in chain for party in window.placement.parties])
    if not left and not right:
        counts = [max(party.count_contested or 1 for party in window.placement.parties) for window in chain]
        splits = np.average([window.split_covariance for window in chain], axis=0, weights=counts)
        return axes_along(principal_direction(vectors, weights, sides, splits), vectors, weights, poles)
    if unplaced := [party for party in (*left, *right) if party not in names]:
        raise ParliamentError(f"{unplaced[0]} cast too few votes to get a position, so it cannot anchor an axis.")
    low, high = (
        np.mean([np.average(vectors[names == party], 0, weights[names == party]) for party in bloc], axis=0)
        for bloc in (left, right)
    )
    if np.allclose(low, high, atol=1e-5):
        raise ParliamentError(f"{', '.join(left)} and {', '.join(right)} vote alike, so no axis runs between them.")
    return axes_along(high - low, vectors, weights, poles)
