"""Builds `window_svd` and `windows`: each quarter's own SVD."""

import logging
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from parliament_assets.compass.fitting import Fitted, TooThin, check_attendance, fit_votes
from parliament_assets.compass.geometry.choices import Floats
from parliament_assets.compass.geometry.svd import FILL_RANK
from parliament_assets.compass.lineage import Lineage, read_lineage
from parliament_assets.compass.members import read_roll
from parliament_assets.compass.placement import Placement
from parliament_assets.compass.threads import one_thread
from parliament_assets.compass.votes import Scope, Votes, read_votes
from parliament_assets.progress import track
from parliament_assets.quarters import Quarter, spans
from parliament_assets.settings import Settings
from parliament_assets.warehouse.tables.geometry import FIT_SETTINGS, LOOKBACK, WINDOWS
from parliament_assets.warehouse.vectors import to_column

log = logging.getLogger(__name__)


@one_thread()
def build_window_svd(db: DuckDBPyConnection, settings: Settings, quarters: Sequence[Quarter]) -> dict[str, pa.Table]:
    if not quarters:
        return {"window_svd": pa.table({}), "windows": pa.table({})}
    votes = read_votes(db, Scope((quarters[0] - LOOKBACK).first_day, quarters[-1].last_day), dossiers=False)
    roll = read_roll(db, Scope(quarters[0].first_day, quarters[-1].last_day))
    lineage = read_lineage(db)
    windows = []
    entities: list[pa.Table] = []
    for quarter in track(quarters, "Fitting quarters", len(quarters)):
        own = votes.between(quarter.first_day, quarter.last_day)
        status, reason, fitted = _fit_quarter(votes, quarter, lineage, settings)
        window = dict.fromkeys(column.name for column in WINDOWS.columns)
        window |= {"window_id": str(quarter), "status": status, "reason": reason, "count_motions": len(own.days)}
        if fitted:
            placement = fitted.place(own, roll.between(quarter.first_day, quarter.last_day))
            entities += _entities(quarter, placement, own, fitted.motion_vectors(own), settings)
            window |= _summary(fitted, placement)
        windows.append(window)
    _warn(windows)
    window_svd = pa.concat_tables(entities, promote_options="default") if entities else pa.table({})
    return {"window_svd": window_svd, "windows": pa.Table.from_pylist(windows)}


def _fit_quarter(
    votes: Votes, quarter: Quarter, lineage: Lineage, settings: Settings
) -> tuple[str, str | None, Fitted | None]:
    own = votes.between(quarter.first_day, quarter.last_day)
    try:
        check_attendance(own, settings)
    except TooThin as problem:
        return "skipped", str(problem), None
    try:
        return "fitted", None, fit_votes(own, lineage, settings)
    except TooThin as problem:
        reason = str(problem)
    try:
        fitted = fit_votes(votes.between((quarter - LOOKBACK).first_day, quarter.last_day), lineage, settings)
    except TooThin:
        return "skipped", f"{reason}; the year up to its end has too few as well", None
    if own.of(fitted.votes.parties).choices.any(1).sum() < 2:
        return "skipped", f"{reason}; its parties cast too few in the year up to its end", None
    return "pooled", reason, fitted


def _summary(fitted: Fitted, placement: Placement) -> dict[str, Any]:
    return {
        "count_contested": len(fitted.votes.days),
        "count_days": len(np.unique(fitted.votes.days)),
        "count_parties": len(placement.parties),
        "dimensions": fitted.space.points.shape[1],
        "explained_variance": fitted.space.explained_variance.tolist(),
        "split_covariance": fitted.space.split_covariance.ravel().tolist(),
        "resampled": fitted.spread.unit,
        "degrees_of_freedom": fitted.spread.freedom,
    }


def _entities(
    quarter: Quarter, placement: Placement, own: Votes, motion_vectors: Floats, settings: Settings
) -> Iterator[pa.Table]:
    model = " ".join([f"svd fill_rank={FILL_RANK}", *(f"{name}={getattr(settings, name)}" for name in FIT_SETTINGS)])

    def rows(entity_type: str, vectors: Floats, **columns: Any) -> pa.Table:
        constants = {"window_id": str(quarter), "entity_type": entity_type, "model": model}
        repeated = {name: pa.repeat(value, len(vectors)) for name, value in constants.items()}
        return pa.table(repeated | columns | {"vector": to_column(vectors)})

    parties, members = placement.parties, placement.members
    yield rows(
        "party",
        placement.vectors,
        entity_id=placement.names,
        seats=[party.seats for party in parties],
        count_votes=[party.count_votes for party in parties],
        count_contested=[party.count_contested for party in parties],
        covariance=to_column(placement.covariances.reshape(len(parties), -1)),
    )
    yield rows(
        "mp",
        placement.member_vectors,
        entity_id=[member.mp_id for member in members],
        mp_name=[member.mp_name for member in members],
        party=[member.party for member in members],
        count_recorded=[member.count_recorded for member in members],
        count_dissents=[member.count_dissents for member in members],
    )
    yield rows("motion", motion_vectors, entity_id=own.motion_ids)


def _warn(windows: list[dict[str, Any]]) -> None:
    """One line for all quarters with the same cause, since a range can hold dozens of empty ones."""
    causes: dict[tuple[str, str], list[Quarter]] = {}
    for window in windows:
        if window["reason"]:
            causes.setdefault((window["status"], window["reason"]), []).append(Quarter.parse(window["window_id"]))
    for (status, reason), quarters in causes.items():
        what = "No compass" if status == "skipped" else "The year up to its end is used"
        log.warning("%s for %s (%s): %s.", what, spans(quarters), status, reason)
