"""What the topics of a data folder are worth. `python -m benchmarks.topics DATA_DIR [OTHER_DATA_DIR]` takes any.

With two folders of the same votes and different embedders, it also says how far their topics agree.
"""

import shutil
import sys
import tempfile
import time
from pathlib import Path

import duckdb
import numpy as np
from sklearn.metrics import adjusted_rand_score

from benchmarks.measuring import CORPUS_BUILD, SHARED, environment, measure, parliament, replay, report
from parliament_assets.similarity.topics.build import build_topics
from parliament_assets.similarity.topics.clusters import find_topics
from parliament_assets.similarity.topics.identity import Subject, number_topics
from parliament_assets.similarity.topics.stored import read_names, read_places, read_texts, read_vectors


def topics_of_corpus(folder: Path) -> None:
    """coverage and fit of the topics, their numbers after a refit, and the cost of placing a sitting"""
    with replay(SHARED / "corpus") as api:
        parliament(environment(folder, api_url=api.v4_url), *CORPUS_BUILD)
    _report_on(folder)


def _report_on(folder: Path) -> None:
    print("   ", measure(sys.executable, SHARED / "score_claims.py", folder / "parliament.duckdb").stdout)
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copyfile(folder / "parliament.duckdb", Path(scratch) / "copy.duckdb")
        with duckdb.connect(copy) as db:
            _refit(db)
            _place_last_sitting(db)


def _refit(db: duckdb.DuckDBPyConnection) -> None:
    """From the oldest nine tenths of the motions to all, which is when a refit falls due."""
    places, fits = read_places(db), []
    dates = dict(db.sql("select motion_id, date from motions").fetchall())
    by_date = np.argsort([dates[motion_id] for motion_id in places.motion_ids.to_pylist()], kind="stable")
    old = np.sort(by_date[: len(by_date) * 9 // 10])
    subjects: list[Subject] = []
    for rows in (old, np.arange(len(by_date))):
        found = find_topics(read_vectors(db, places, rows).text, *read_texts(db, places, rows), read_names(db))
        topic_ids, subjects = number_topics(found.names, found.profiles.stems, subjects)
        fits.append((set(topic_ids), np.array([*topic_ids, 0])[found.labels]))
    (ids_before, before), (ids_after, after) = fits
    report("topics that keep their number", f"{len(ids_before & ids_after)} of {len(ids_before)}")
    report("their motions with the same number", f"{(before == after[old])[before > 0].mean():.0%}")


def _place_last_sitting(db: duckdb.DuckDBPyConnection) -> None:
    last = "select motion_id from motions where date = (select max(date) from motions)"
    [(count,)] = db.execute(f"delete from motion_topics where motion_id in ({last})").fetchall()
    start = time.process_time()
    build_topics(db, refit=False)
    report(f"placing a sitting of {count} votes", f"{time.process_time() - start:.2f} CPU s")


def _labels(folder: Path) -> list[int]:
    with duckdb.connect(folder / "parliament.duckdb", read_only=True) as db:
        return [row[0] or 0 for row in db.sql("select topic_id from motion_topics order by motion_id").fetchall()]


if __name__ == "__main__":
    folders = list(map(Path, sys.argv[1:]))
    _report_on(folders[0])
    if len(folders) > 1:
        report("adjusted Rand index of the two", f"{adjusted_rand_score(*map(_labels, folders)):.3f}")
