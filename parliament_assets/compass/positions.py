"""Builds the compass from the aligned chain: axes, positions, cutting lines, fit and moves."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from parliament_assets.compass.changes import Changes
from parliament_assets.compass.events import read_events
from parliament_assets.compass.examples import axis_examples
from parliament_assets.compass.geometry.axes import Axes
from parliament_assets.compass.geometry.choices import minority
from parliament_assets.compass.geometry.cutting_lines import chances, correlations
from parliament_assets.compass.geometry.fit import held_out_fit, in_sample_fit
from parliament_assets.compass.geometry.procrustes import align
from parliament_assets.compass.lineage import read_lineage
from parliament_assets.compass.moves import PartyStep, party_steps
from parliament_assets.compass.predictions import Predictions, predict, votes_behind
from parliament_assets.compass.seats import gone_parties
from parliament_assets.compass.stored import Window, find_axes, read_chain
from parliament_assets.compass.threads import one_thread
from parliament_assets.compass.votes import Scope, Votes, read_votes
from parliament_assets.quarters import Quarter

Row = dict[str, Any]
BUILT = (
    *("political_axes", "party_positions", "mp_positions", "motion_positions", "window_fit", "party_moves"),
    *("axis_motions", "turning_points", "event_moves"),
)


@one_thread()
def build_compass(db: DuckDBPyConnection) -> dict[str, pa.Table]:
    chain = read_chain(db, members=True)
    if not chain:
        return dict.fromkeys(BUILT, pa.table({}))
    axes, lineage, votes = find_axes(db, chain), read_lineage(db), read_votes(db, Scope())
    predictions = {w.quarter: predict(w.placement, axes, votes.between(*w.fitted_days)) for w in chain}
    tracks = {party: lineage.track(party) for party in votes.parties}
    changes = Changes(chain, predictions, votes, lineage, read_events(db))
    rows = {
        "political_axes": _axes(axes),
        "party_positions": (row for window in chain for row in _parties(window, axes, tracks, votes)),
        "mp_positions": (row for window in chain for row in _members(window, axes)),
        "window_fit": (row for window in chain for row in _fit(window, axes, predictions[window.quarter])),
        "party_moves": (_move(step, predictions[step.quarter]) for step in party_steps(chain, axes, lineage)),
        "axis_motions": _axis_motions(db, predictions),
        "turning_points": changes.turning_points(),
        "event_moves": changes.event_moves(),
    }
    motion_positions = pa.concat_tables(_motions(window, predictions[window.quarter]) for window in chain)
    return {name: pa.Table.from_pylist(list(rows[name])) for name in rows} | {"motion_positions": motion_positions}


def _axes(axes: Axes) -> Iterator[Row]:
    for axis, direction, origin, share in zip(
        "xy", axes.directions.T, axes.origin, axes.explained_variance, strict=True
    ):
        yield {"axis": axis, "direction": direction, "origin": origin, "explained_variance": share}


def _parties(window: Window, axes: Axes, tracks: dict[str, str], votes: Votes) -> Iterator[Row]:
    for position in window.placement.positions(axes, gone_parties(votes.between(*window.fitted_days))):
        yield position._asdict() | {"window_id": str(window.quarter), "track": tracks[position.party]}


def _members(window: Window, axes: Axes) -> Iterator[Row]:
    for position in window.placement.member_positions(axes):
        yield position._asdict() | {"window_id": str(window.quarter)}


def _move(move: PartyStep, predictions: Predictions) -> Row:
    step, (votes, _, lines) = move.step, predictions
    behind = (
        votes_behind(votes, lines, votes.meant_by(move.party), move.before.xy, move.after.xy) if step.is_real else {}
    )
    return step._asdict() | {
        "window_id": str(move.quarter),
        "party": move.party,
        "from_window_id": str(move.from_quarter),
        "from_party": move.from_party,
        "link": move.link,
        "verdict": step.verdict,
        "motion_ids": list(behind),
    }


def _axis_motions(db: DuckDBPyConnection, predictions: dict[Quarter, Predictions]) -> list[Row]:
    rows = [
        example._asdict() | {"window_id": str(quarter)}
        for quarter, (votes, xy, _) in predictions.items()
        for example in axis_examples(xy, votes.between(quarter.first_day, quarter.last_day))
    ]
    query = (
        "select motion_id, {'date': date, 'title': title} from motions where motion_id in (select unnest($1::text[]))"
    )
    cited = dict(db.execute(query, [[row["motion_id"] for row in rows]]).fetchall())
    return [row | cited[row["motion_id"]] for row in rows]


def _motions(window: Window, predictions: Predictions) -> pa.Table:
    votes, xy, lines = predictions
    chance, cast = chances(lines, xy, votes.choices), votes.choices != 0
    is_wrong = (cast & (chance <= 0.5)).T
    wrong_parties = pa.array(votes.parties).take(is_wrong.nonzero()[1])
    is_for = votes.choices > 0
    backers = is_for.T @ xy / is_for.sum(0)[:, None] - cast.T @ xy / cast.sum(0)[:, None]
    columns = {
        "motion_id": pa.array(votes.motion_ids, pa.string()),
        "window_id": pa.repeat(str(window.quarter), len(lines)),
        "intercept": lines[:, 0],
        "slope_x": lines[:, 1],
        "slope_y": lines[:, 2],
        "correlation_x": correlations(xy[:, 0], votes.choices),
        "correlation_y": correlations(xy[:, 1], votes.choices),
        "backers_x": backers[:, 0],
        "backers_y": backers[:, 1],
        "count_parties": cast.sum(0),
        "count_minority": minority(votes.choices),
        "mispredicted": pa.LargeListArray.from_arrays(np.append(0, is_wrong.sum(1).cumsum()), wrong_parties),
        "surprise": -(np.log(chance) * cast).sum(0) / cast.sum(0),
    }
    return pa.table(columns).filter(votes.days >= np.datetime64(window.quarter.first_day))


def _fit(window: Window, axes: Axes, predictions: Predictions) -> Iterator[Row]:
    votes, xy, lines = predictions
    vectors = window.placement.vectors
    held_out = held_out_fit(
        votes.choices, vectors.shape[1], lambda points: axes.project(align(points, vectors).move(points))
    )
    for sample, fit in ("in_sample", in_sample_fit(lines, xy, votes.choices)), ("held_out", held_out):
        yield fit._asdict() | {"window_id": str(window.quarter), "sample": sample}
