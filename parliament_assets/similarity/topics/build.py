"""Builds `topics` and `motion_topics`: fits what is due, and places the other motions on it."""

import logging

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from parliament_assets.compass.geometry.choices import Indices
from parliament_assets.progress import track
from parliament_assets.similarity.stored import text_model_of
from parliament_assets.similarity.topics.identity import Subject, number_topics
from parliament_assets.similarity.topics.lag import current_inputs, read_lag
from parliament_assets.similarity.topics.layout import lay_out
from parliament_assets.similarity.topics.placing import densest, place
from parliament_assets.similarity.topics.stored import (
    Places,
    profiles_of,
    read_names,
    read_places,
    read_texts,
    read_vectors,
)
from parliament_assets.warehouse.tables.topics import TOPIC_SUBJECTS, TOPICS
from parliament_assets.warehouse.writing import typed_rows

log = logging.getLogger(__name__)
# A fit sees at most this many motions, so that its cost is bounded. The rest are placed by the first LANDMARKS.
SAMPLE, WINDOW_SAMPLE, LANDMARKS = 20_000, 2_500, 5_000


def build_topics(db: DuckDBPyConnection, refit: bool) -> dict[str, pa.Table]:
    """Without `refit`, stored motions stay where they are for as long as there is a usable map."""
    query = f"select {', '.join(Subject._fields)} from topic_subjects order by topic_id"
    subjects = [Subject(*row) for row in db.sql(query).fetchall()]
    places, topics = read_places(db), typed_rows(TOPICS, [])
    if len(places.motion_ids):
        text_model_of(db)  # raises if vectors of two models would meet
        lag = read_lag(db)
        may_fit = refit or lag.is_unusable
        if may_fit and lag.is_due:
            topics, subjects = _fit_all_years(db, places, subjects)
        else:
            topics = db.sql("from topics order by topic_id").to_arrow_table()
        _place_on_all_years(db, places, topics)
        windows = places.windows()
        for window_id, rows in track(windows.items(), "Mapping each quarter", len(windows)):
            if may_fit and window_id in lag.due_windows:
                _fit_window(db, places, rows)
            _place_in_window(db, places, rows)
    counts = np.array([np.count_nonzero(places.topic_ids == topic_id) for topic_id in topics["topic_id"].to_pylist()])
    return {
        "topics": topics.drop_columns("count_motions").append_column("count_motions", [counts]),
        "topic_subjects": typed_rows(TOPIC_SUBJECTS, [subject._asdict() for subject in subjects]),
        "motion_topics": places.as_table(),
    }


def _fit_all_years(db: DuckDBPyConnection, places: Places, known: list[Subject]) -> tuple[pa.Table, list[Subject]]:
    from parliament_assets.similarity.topics.clusters import find_topics  # loads SciPy

    count = len(places.motion_ids)
    log.info("Finding the topics of %s motions and drawing their map.", f"{count:,}")
    sample = np.arange(min(count, SAMPLE))
    vectors = read_vectors(db, places, sample)
    # Topics come from the text alone, or each theme would be split into its left and its right.
    profiles, names, words, labels = find_topics(vectors.text, *read_texts(db, places, sample), read_names(db))
    topic_ids, subjects = number_topics(names, profiles.stems, known)
    places.is_late[:] = False
    places.overall[:] = np.nan
    places.overall[sample], places.topic_ids[sample] = lay_out(vectors), _ids(labels, topic_ids)
    fit = current_inputs(db)._asdict() | {"count_at_fit": count}
    rows = [
        {"topic_id": topic_id, "name": names[row], "words": words[row], "stems": profiles.stems[row]}
        | dict(zip("xy", densest(places.overall[sample[labels == row]]), strict=True))
        | {"centre": profiles.centres[row], "mean_score": profiles.mean_scores[row]}
        | {"typical_score": profiles.typical_scores[row]}
        | fit
        for row, topic_id in enumerate(topic_ids)
    ]
    return typed_rows(TOPICS, rows).sort_by("topic_id"), subjects


def _ids(labels: Indices, topic_ids: list[int]) -> Indices:
    return np.array([*topic_ids, 0])[labels]  # NO_TOPIC, which is -1, takes the 0


def _place_on_all_years(db: DuckDBPyConnection, places: Places, topics: pa.Table) -> None:
    is_new = np.isnan(places.overall[:, 0])
    if not is_new.any():
        return
    landmarks = np.flatnonzero(~is_new & ~places.is_late)[:LANDMARKS]
    mapped, profiles = read_vectors(db, places, landmarks).fused(), profiles_of(topics)
    new = np.flatnonzero(is_new)
    for rows in np.split(new, range(SAMPLE, len(new), SAMPLE)):
        vectors, (texts, _) = read_vectors(db, places, rows), read_texts(db, places, rows)
        places.overall[rows] = place(vectors.fused(), mapped, places.overall[landmarks])
        places.topic_ids[rows] = _ids(profiles.assign(vectors.text, texts), topics["topic_id"].to_pylist())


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
