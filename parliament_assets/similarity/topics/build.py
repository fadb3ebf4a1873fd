"""Builds `topics` and `motion_topics`: fits the maps that are due, and places the other motions on them."""

import logging

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from parliament_assets.compass.geometry.choices import Indices
from parliament_assets.compass.geometry.unit_vectors import Matrix
from parliament_assets.progress import track
from parliament_assets.similarity.topics.clusters import find_centres, nearest_topics
from parliament_assets.similarity.topics.layout import lay_out
from parliament_assets.similarity.topics.names import name_topics
from parliament_assets.similarity.topics.placing import densest, place
from parliament_assets.similarity.topics.stored import (
    Places,
    current_inputs,
    is_window_due,
    read_lag,
    read_places,
    read_vectors,
)
from parliament_assets.warehouse.vectors import to_column, to_matrix

log = logging.getLogger(__name__)
# A fit sees at most this many motions, so that its cost is bounded. The rest are placed by the first LANDMARKS.
SAMPLE, WINDOW_SAMPLE, LANDMARKS = 20_000, 2_500, 5_000


def build_topics(db: DuckDBPyConnection, refit: bool) -> dict[str, pa.Table]:
    """Without `refit`, stored motions stay where they are for as long as there is a usable map."""
    places = read_places(db)
    if not len(places.motion_ids):
        return {"topics": pa.table({}), "motion_topics": pa.table({})}
    lag = read_lag(db, places)
    may_fit = refit or lag.is_unusable
    if may_fit and lag.is_due:
        topics = _fit_all_years(db, places)
    else:
        topics = db.sql("select * exclude (count_motions) from topics order by topic_id").to_arrow_table()
    _place_on_all_years(db, places, to_matrix(topics["centre"]))
    windows = places.windows()
    for rows in track(windows, "Mapping each quarter", len(windows)):
        if may_fit and (lag.is_unusable or lag.is_reweighted or is_window_due(places, rows)):
            _fit_window(db, places, rows)
        _place_in_window(db, places, rows)
    counts = np.bincount(places.topic_ids, minlength=len(topics) + 1)[1:]
    return {"topics": topics.append_column("count_motions", [counts]), "motion_topics": places.as_table()}


def _fit_all_years(db: DuckDBPyConnection, places: Places) -> pa.Table:
    count = len(places.motion_ids)
    log.info("Finding the topics of %s motions and drawing their map.", f"{count:,}")
    sample = np.arange(min(count, SAMPLE))
    vectors = read_vectors(db, places, sample)
    # Topics come from the text alone, or each theme would be split into its left and its right.
    centres = find_centres(vectors.text, count)
    topic_ids = nearest_topics(vectors.text, centres)
    places.is_late[:] = False
    places.overall[:] = np.nan
    places.overall[sample], places.topic_ids[sample] = lay_out(vectors), topic_ids
    words = name_topics(db, places.motion_ids.take(sample), topic_ids)
    inputs = current_inputs(db)
    rows = [
        {"topic_id": topic_id, "name": ", ".join(words[topic_id][:3]) or f"topic {topic_id}", "words": words[topic_id]}
        | dict(zip("xy", densest(places.overall[sample[topic_ids == topic_id]]), strict=True))
        | inputs._asdict()
        | {"count_at_fit": count}
        for topic_id in range(1, len(centres) + 1)
    ]
    return pa.Table.from_pylist(rows).append_column("centre", to_column(centres))


def _place_on_all_years(db: DuckDBPyConnection, places: Places, centres: Matrix) -> None:
    is_new = np.isnan(places.overall[:, 0])
    if not is_new.any():
        return
    landmarks = np.flatnonzero(~is_new & ~places.is_late)[:LANDMARKS]
    mapped = read_vectors(db, places, landmarks).fused()
    new = np.flatnonzero(is_new)
    for rows in np.split(new, range(SAMPLE, len(new), SAMPLE)):
        vectors = read_vectors(db, places, rows)
        places.overall[rows] = place(vectors.fused(), mapped, places.overall[landmarks])
        places.topic_ids[rows] = nearest_topics(vectors.text, centres)


def _fit_window(db: DuckDBPyConnection, places: Places, rows: Indices) -> None:
    sample = rows[:WINDOW_SAMPLE]
    places.is_late_in_window[rows] = False
    places.in_window[rows] = np.nan
    places.in_window[sample] = lay_out(read_vectors(db, places, sample))


def _place_in_window(db: DuckDBPyConnection, places: Places, rows: Indices) -> None:
    is_new = np.isnan(places.in_window[rows, 0])
    new, landmarks = rows[is_new], rows[~is_new & ~places.is_late_in_window[rows]][:WINDOW_SAMPLE]
    if not len(landmarks):
        places.in_window[rows] = places.overall[rows]
    elif len(new):
        vectors, mapped = np.split(read_vectors(db, places, np.concatenate([new, landmarks])).fused(), [len(new)])
        places.in_window[new] = place(vectors, mapped, places.in_window[landmarks])
