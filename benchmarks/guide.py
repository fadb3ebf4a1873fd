"""The figures of docs/voting-guide.md. `python -m benchmarks.guide DATA_DIR [DAY ...]` takes any warehouse."""

import math
import sys
import time
import tomllib
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import NamedTuple

import numpy as np
from duckdb import DuckDBPyConnection

from benchmarks.measuring import CORPUS_BUILD, SHARED, environment, parliament, replay, report
from parliament_assets.compass.geometry.choices import Floats
from parliament_assets.quarters import Quarter
from parliament_assets.site.guide.audit import answerable, place_of, tied_pairs
from parliament_assets.site.guide.questions import Guide, default_guide
from parliament_assets.warehouse.reading import read_warehouse

# Besides every quarter's end: a week after two new chambers met, after a split, and after a rename.
UPHEAVALS = (date(2023, 12, 14), date(2025, 11, 20), date(2026, 1, 27), date(2026, 6, 16))
LABELS = tomllib.loads(Path(__file__).with_name("guide_labels.toml").read_text(encoding="utf-8"))
SKIPPED, DRAWS = 8, 20


class Figures(NamedTuple):
    count_parties: int
    not_first: list[str]
    yes_agreement: tuple[float, float]
    distances: list[float]
    with_skips: list[float]
    yes_offset: Floats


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
        measured = []
        for day in days or sorted([*ends, *(day for day in UPHEAVALS if min(ends) < day < max(ends))]):
            _end_on(db, day)
            start, guide = time.process_time(), default_guide(db)
            report(f"votes up to {day}", f"{len(guide.questions)} motions", f"{time.process_time() - start:.2f} CPU s")
            if guide.questions:
                measured.append(_measure(guide))
                _report(measured[-1])
            asked = {numbers[one.motion_id]: one.statement.sentence for one in guide.questions}
            if labels := LABELS.get(str(day)):
                clear, unclear = (len(asked.keys() & labels[name].split()) for name in ("clear", "unclear"))
                if clear + unclear:
                    report("  read clearly alone (model-labelled)", f"{clear} of {clear + unclear}")
            for number, sentence in asked.items() if days else ():
                print(f"    {number}  {sentence}")
    if len(measured) > 1:
        report("all of these", f"{len(measured)} guides")
        _report(*measured)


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


def _measure(guide: Guide) -> Figures:
    answers, tied, weights = answerable(guide), tied_pairs(guide), guide.weights()
    alone = answers.keys() - {party for pair in tied for party in pair}
    others = [
        name if name in answers else f"{name} (too few votes)" for name in guide.parties.names if name not in alone
    ]
    figures = Figures(len(guide.parties.names), others, guide.yes_agreement(), [], [], np.full(2, np.nan))
    if weights is None:
        return figures
    places = {party: xy for party, xy in zip(guide.parties.names, guide.parties.xy, strict=True) if np.isfinite(xy[0])}
    rng, count = np.random.default_rng(0), len(guide.questions)
    for party in (party for party in answers if party in places):
        figures.distances.append(math.dist(place_of(weights, answers[party]), places[party]))
        for _ in range(DRAWS):
            kept = answers[party] * (rng.permutation(count) >= SKIPPED)
            figures.with_skips.append(math.dist(place_of(weights, kept), places[party]))
    offset = place_of(weights, np.ones(count, dtype=np.int8)) - np.mean(list(places.values()), axis=0)
    return figures._replace(yes_offset=offset)


def _report(*guides: Figures) -> None:
    count, others = sum(one.count_parties for one in guides), [name for one in guides for name in one.not_first]
    report("  answering as a party puts it alone first", f"{count - len(others)} of {count}", ", ".join(others))
    shares = np.array([one.yes_agreement for one in guides])
    apart = f"at most {np.ptp(shares, axis=1).max():.0%} apart"
    report("  yes to all: agreement with left, right", "{:.0%}, {:.0%}".format(*shares.mean(0)), apart)
    if distances := [distance for one in guides for distance in one.distances]:
        report("  distance to that party: mean, largest", f"{np.mean(distances):.2f}, {max(distances):.2f}")
        report(
            f"  with {SKIPPED} motions skipped: mean",
            f"{np.concatenate([one.with_skips for one in guides]).mean():.2f}",
        )
        offsets = np.nanmax(np.abs([one.yes_offset for one in guides]), axis=0)
        report("  yes to all: most x, y from the parties' mean", "{:.2f}, {:.2f}".format(*offsets))


if __name__ == "__main__":
    on_warehouse(Path(sys.argv[1]), [date.fromisoformat(day) for day in sys.argv[2:]])
