"""The figures of docs/voting-guide.md. `python -m benchmarks.guide DATA_DIR [DAY ...]` takes any warehouse."""

import sys
import time
import tomllib
from collections.abc import Sequence
from datetime import date
from pathlib import Path

import numpy as np
from duckdb import DuckDBPyConnection

from benchmarks.measuring import CORPUS_BUILD, SHARED, environment, parliament, replay, report
from parliament_assets.quarters import Quarter
from parliament_assets.site.guide.audit import answerable, place_of, tied_pairs, yes_agreement
from parliament_assets.site.guide.questions import Guide, default_guide
from parliament_assets.warehouse.reading import read_warehouse

# Besides every quarter's end: a week after two new chambers met, after a split, and after a rename.
UPHEAVALS = (date(2023, 12, 14), date(2025, 11, 20), date(2026, 1, 27), date(2026, 6, 16))
LABELS = tomllib.loads(Path(__file__).with_name("guide_labels.toml").read_text(encoding="utf-8"))
SKIPPED, DRAWS = 8, 20


def on_corpus(folder: Path) -> None:
    """The voting guide as it would have been at each quarter's end, and just after the chamber changed."""
    with replay(SHARED / "corpus") as api:
        parliament(environment(folder, api_url=api.v5_url), *CORPUS_BUILD)
    on_warehouse(folder)


def on_warehouse(folder: Path, days: Sequence[date] = ()) -> None:
    with read_warehouse(folder / "parliament.duckdb") as db:
        ends = [
            Quarter.parse(window).last_day for (window,) in db.sql("select distinct window_id from motions").fetchall()
        ]
        numbers = dict(db.sql("select motion_id, case_number from motions").fetchall())
        for day in days or sorted([*ends, *(day for day in UPHEAVALS if min(ends) < day < max(ends))]):
            _end_on(db, day)
            start, guide = time.process_time(), default_guide(db)
            report(f"votes up to {day}", f"{len(guide.questions)} motions", f"{time.process_time() - start:.2f} CPU s")
            if guide.questions:
                _measure(guide)
            asked = {numbers[one.motion_id]: one.statement.sentence for one in guide.questions}
            if labels := LABELS.get(str(day)):
                clear, unclear = (len(asked.keys() & labels[name].split()) for name in ("clear", "unclear"))
                report("  read clearly alone (model-labelled)", f"{clear} of {clear + unclear}")
            for number, sentence in asked.items() if days else ():
                print(f"    {number}  {sentence}")


def _end_on(db: DuckDBPyConnection, day: date) -> None:
    """Hides what came later. Within a quarter the compass is the one before, on which a new party has no place."""
    [(stored,)] = db.sql("select current_database()").fetchall()
    last_window = Quarter.of(day) - (Quarter.of(day).last_day != day)
    conditions = dict.fromkeys(("motions", "party_votes"), f"date <= '{day}'") | {
        "party_positions": f"window_id <= '{last_window}'",
        "window_words": f"window_id <= '{Quarter.of(day)}'",
        "recurrences": "motion_id in (select motion_id from motions)",
    }
    for table, condition in conditions.items():
        db.execute(f"create or replace temporary view {table} as from {stored}.main.{table} where {condition}")


def _measure(guide: Guide) -> None:
    answers, tied, weights = answerable(guide), tied_pairs(guide), guide.weights()
    alone = answers.keys() - {party for pair in tied for party in pair}
    others = [*map("=".join, tied), *(f"too few votes: {name}" for name in guide.parties.names if name not in answers)]
    report(
        "  answering as a party puts it alone first", f"{len(alone)} of {len(guide.parties.names)}", ", ".join(others)
    )
    report("  yes to all: agreement with left, right", "{:.0%}, {:.0%}".format(*yes_agreement(guide)))
    if weights is None:
        return
    places = {party: xy for party, xy in zip(guide.parties.names, guide.parties.xy, strict=True) if np.isfinite(xy[0])}
    rng, count = np.random.default_rng(0), len(guide.questions)
    misses, with_skips = [], []
    for party in (party for party in answers if party in places):
        misses.append(np.linalg.norm(place_of(weights, answers[party]) - places[party]))
        for _ in range(DRAWS):
            kept = answers[party] * (rng.permutation(count) >= SKIPPED)
            with_skips.append(np.linalg.norm(place_of(weights, kept) - places[party]))
    width = np.ptp([x for x, _ in places.values()])
    report(
        "  distance to that party: mean, largest", f"{np.mean(misses):.2f}, {max(misses):.2f}", f"x spans {width:.2f}"
    )
    report(f"  with {SKIPPED} motions skipped: mean", f"{np.mean(with_skips):.2f}")
    offset = place_of(weights, np.ones(count, dtype=np.int8)) - np.mean(list(places.values()), axis=0)
    report("  yes to all: x, y from the parties' mean", "{:+.2f}, {:+.2f}".format(*offset))


if __name__ == "__main__":
    on_warehouse(Path(sys.argv[1]), [date.fromisoformat(day) for day in sys.argv[2:]])
