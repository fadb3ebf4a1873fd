"""What each axis separates: the parties at its ends, the votes that define it, and the cabinet."""

from collections.abc import Sequence
from typing import NamedTuple, Unpack

import numpy as np
from duckdb import DuckDBPyConnection

from parliament_assets.compass.examples import ENDS, VOTES_PER_END, axis_examples
from parliament_assets.compass.geometry.choices import Floats
from parliament_assets.queries.cited import CitedVote, cite
from parliament_assets.queries.limits import check_limit
from parliament_assets.queries.selection import Filters, OneOrMore
from parliament_assets.queries.view import Basis, open_view
from parliament_assets.queries.within import select_within
from parliament_assets.settings import Settings


class DefiningVote(NamedTuple):
    supported_by: str  # the end that voted for
    correlation: float  # between the parties' votes and their positions
    vote: CitedVote


class Axis(NamedTuple):
    axis: str
    explained_variance: float  # its share of the variance between the parties in this period
    parties: list[str]  # from the negative end to the positive one
    coalition_correlation: float | None  # None where no cabinet is known
    votes: list[DefiningVote]


class AxesReport(NamedTuple):
    basis: Basis
    axes: list[Axis]
    remarks: list[str]
    old_names: tuple[str, ...]  # of the parties that an axis has under their new name too


def axes(
    db: DuckDBPyConnection,
    settings: Settings,
    window: OneOrMore = None,
    *,
    left: Sequence[str] = (),
    right: Sequence[str] = (),
    limit: int = VOTES_PER_END,
    **selection: Unpack[Filters],
) -> AxesReport:
    """The axes of the compass with the same arguments, each with `limit` votes per end from several dossiers."""
    limit = check_limit(limit)
    view = open_view(db, left, right)
    snapshot = view.place(settings, window, selection)
    names, vectors = snapshot.placement.names, snapshot.placement.vectors
    votes = snapshot.votes.of(names).contested()
    query = "select party, sum(count_governing) / sum(count_votes) from coalition_membership group by party"
    governing: dict[str, float] = dict(
        select_within(db, f"{snapshot.basis.first_day}..{snapshot.basis.last_day}", query)
    )
    found, xy = [], view.axes.project(vectors)
    examples = list(axis_examples(xy, votes, limit))
    cited = cite(db, [example.motion_id for example in examples])
    for axis, positions in zip(ENDS, xy.T, strict=True):
        defining = [DefiningVote(e.supported_by, e.correlation, cited[e.motion_id]) for e in examples if e.axis == axis]
        found.append(
            Axis(
                axis,
                explained_variance=float(positions.var() / (vectors.var(0).sum() or 1)),
                parties=[names[row] for row in np.argsort(positions, kind="stable")],
                coalition_correlation=_correlation(positions, [governing.get(name, np.nan) for name in names]),
                votes=defining,
            )
        )
    return AxesReport(snapshot.basis, found, view.remarks + snapshot.remarks, tuple(view.renamed(snapshot)))


def _correlation(positions: Floats, shares: list[float]) -> float | None:
    pairs = np.array([positions, shares])[:, np.isfinite(shares)]
    return float(np.corrcoef(pairs)[0, 1]) if pairs.size and np.ptp(pairs, axis=1).all() else None
