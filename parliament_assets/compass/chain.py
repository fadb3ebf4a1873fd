"""Builds `svd_vectors` and `window_alignments`: each quarter turned onto the votes before it."""

import logging
from collections.abc import Sequence
from itertools import accumulate
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection

from parliament_assets.compass.anchors import Seating, find_anchors, remember
from parliament_assets.compass.geometry.choices import Floats
from parliament_assets.compass.geometry.procrustes import MIN_ANCHORS, Alignment, align, is_unusual
from parliament_assets.compass.lineage import Lineage, read_lineage
from parliament_assets.compass.threads import one_thread
from parliament_assets.errors import ParliamentError
from parliament_assets.quarters import Quarter
from parliament_assets.settings import Settings
from parliament_assets.warehouse.tables.geometry import WINDOW_ALIGNMENTS
from parliament_assets.warehouse.vectors import to_column, to_matrix

log = logging.getLogger(__name__)
LOW_OVERLAP = 0.3


@one_thread()
def build_svd_vectors(db: DuckDBPyConnection, settings: Settings, quarters: Sequence[Quarter]) -> dict[str, pa.Table]:
    """The quarters are adjacent. Stored rows count only for windows before the first of them."""
    lineage, first = read_lineage(db), str(quarters[0]) if quarters else ""
    history = _stored_history(db, first, settings)
    earlier = "select disparity from window_alignments where window_id < $1 and disparity is not null"
    disparities = [disparity for (disparity,) in db.execute(earlier, [first]).fetchall()]
    stored = _own_vectors(db, quarters)
    alignments, aligned = [], []
    for window_id in map(str, quarters):
        row = dict.fromkeys(column.name for column in WINDOW_ALIGNMENTS.columns)
        row |= {"window_id": window_id, "status": "skipped", "is_low_overlap": False, "is_unusual": False}
        alignments.append(row)
        entities = stored.get(window_id)
        if entities is None:
            continue
        vectors = to_matrix(entities["vector"]).astype(np.float64)
        _check_width(window_id, vectors.shape[1] <= settings.dimensions, settings)
        so_far = lineage.until(Quarter.parse(window_id).last_day)
        previous = remember(history) if history else None
        alignment, found = _join(_seating(window_id, entities, vectors), previous, so_far, settings.dimensions)
        row |= found | {"rotation": alignment.rotation.ravel(), "translation": alignment.translation}
        if alignment.disparity is not None:
            row |= {"disparity": alignment.disparity, "is_unusual": is_unusual(alignment.disparity, disparities)}
            disparities.append(alignment.disparity)
        _warn(row)
        is_actor = pc.not_equal(entities["entity_type"], "motion").to_numpy()
        # The next window is aligned on what is stored, so that one run and many give the same chain.
        vectors = (alignment.turn(vectors) + np.outer(is_actor, alignment.translation)).astype(np.float32)
        history = history if row["status"] == "aligned" else []
        history.append(_seating(window_id, entities, vectors.astype(np.float64)))
        kept = entities.select(["window_id", "entity_type", "entity_id", "model"])
        aligned.append(kept.append_column("vector", to_column(vectors)))
    svd_vectors = pa.concat_tables(aligned) if aligned else pa.table({})
    return {"svd_vectors": svd_vectors, "window_alignments": pa.Table.from_pylist(alignments)}


def _join(current: Seating, previous: Seating | None, lineage: Lineage, width: int) -> tuple[Alignment, dict[str, Any]]:
    if previous is None:
        return Alignment.identity(width), {"status": "first"}
    anchors = find_anchors(current, previous, lineage)
    overlap = len(anchors) / max(len(current.vectors), len(previous.vectors))
    found = {
        "anchor_window_id": previous.window_id,
        "anchors": list(anchors),
        "overlap": overlap,
        "is_low_overlap": overlap < LOW_OVERLAP,
    }
    if len(anchors) < MIN_ANCHORS:
        return Alignment.identity(width), found | {"status": "unanchored"}
    alignment = align(np.array([current.vectors[party] for party in anchors]), np.array(list(anchors.values())))
    return alignment, found | {"status": "aligned"}


def _own_vectors(db: DuckDBPyConnection, quarters: Sequence[Quarter]) -> dict[str, pa.Table]:
    """The rows of `window_svd`, by window."""
    query = """
        select window_id, entity_type, entity_id, party, seats, count_contested, vector, model || ' procrustes' as model
        from window_svd where list_contains($1, window_id) order by window_id, entity_type, entity_id"""
    return _by_window(db.sql(query, params=[list(map(str, quarters))]).to_arrow_table())


def _by_window(rows: pa.Table) -> dict[str, pa.Table]:
    windows = pc.value_counts(rows["window_id"]).to_pylist()
    starts = accumulate((window["counts"] for window in windows), initial=0)
    return {
        window["values"]: rows.slice(start, window["counts"]) for window, start in zip(windows, starts, strict=False)
    }


def _stored_history(db: DuckDBPyConnection, before: str, settings: Settings) -> list[Seating]:
    """The earlier windows since the last break in the chain. Only the latest needs its members."""
    query = """
        with earlier as (from window_alignments where window_id < $1 and status != 'skipped')
        select window_id, entity_type, entity_id, party, seats, count_contested, svd_vectors.vector
        from svd_vectors left join window_svd using (window_id, entity_type, entity_id)
        where window_id < $1 and window_id >= (select max(window_id) from earlier where status != 'aligned')
            and (entity_type = 'party' or (entity_type = 'mp' and window_id = (select max(window_id) from earlier)))
        order by window_id, entity_type, entity_id"""
    history = []
    for window_id, entities in _by_window(db.sql(query, params=[before]).to_arrow_table()).items():
        vectors = to_matrix(entities["vector"]).astype(np.float64)
        _check_width(window_id, vectors.shape[1] == settings.dimensions, settings)
        history.append(_seating(window_id, entities, vectors))
    return history


def _seating(window_id: str, entities: pa.Table, vectors: Floats) -> Seating:
    seating = Seating(window_id, {}, {}, {}, {})
    is_actor = pc.not_equal(entities["entity_type"], "motion")
    actors = (
        entities.select(["entity_type", "entity_id", "party", "seats", "count_contested"]).filter(is_actor).to_pylist()
    )
    for actor, vector in zip(actors, vectors[is_actor.to_numpy()], strict=True):
        if actor["entity_type"] == "party":
            seating.vectors[actor["entity_id"]], seating.seats[actor["entity_id"]] = vector, actor["seats"]
            seating.counts[actor["entity_id"]] = actor["count_contested"] or 0
        else:
            seating.party_of[actor["entity_id"]] = actor["party"]
    return seating


def _check_width(window_id: str, fits: bool, settings: Settings) -> None:
    if not fits:
        raise ParliamentError(
            f"{window_id} was built with another number of dimensions than {settings.dimensions}. "
            "Build all quarters again with one PARLIAMENT_DIMENSIONS."
        )


def _warn(row: dict[str, Any]) -> None:
    pair = row["window_id"], row["anchor_window_id"]
    if row["status"] == "unanchored":
        log.warning("%s shares too few parties with %s to be aligned: do not compare positions across them.", *pair)
    elif row["is_low_overlap"]:
        log.warning("%s shares only %.0f%% of its parties with %s.", pair[0], 100 * row["overlap"], pair[1])
    if row["is_unusual"]:
        log.warning(
            "%s fits %s unusually badly (disparity %.3f): a structural shift, or few votes.", *pair, row["disparity"]
        )
