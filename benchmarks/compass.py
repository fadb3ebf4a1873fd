"""The figures of docs/methods.md: the compass against outside evidence, and against planted truth."""

import csv
import json
import logging
import sys
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
from duckdb import DuckDBPyConnection

from benchmarks.measuring import CORPUS_BUILD, SHARED, environment, measure, parliament, replay, report
from parliament_assets.compass.geometry.choices import is_contested
from parliament_assets.compass.geometry.procrustes import align
from parliament_assets.compass.geometry.scaling import scale
from parliament_assets.compass.geometry.svd import decompose
from parliament_assets.compass.votes import Scope, read_votes
from parliament_assets.quarters import Quarter
from parliament_assets.warehouse.reading import read_warehouse
from parliament_assets_tests.support import planted

SEEDS = range(100, 120)  # none that the tests use
SCENARIOS = {
    "nothing changes": (0, False),
    "4 of 12 move": (4, False),
    "a new agenda": (0, True),
    "both, 3 move": (3, True),
}
STORED = {
    "variance on x and y": "select list(round(explained_variance, 2) order by axis) from political_axes",
    **{
        f"{sample}: correct, APRE, GMP": "select [round(avg(correct), 3), round(avg(apre), 3), round(avg(gmp), 3)] "
        f"from window_fit where sample = '{sample}'"
        for sample in ("in_sample", "held_out")
    },
    "structural shifts": "select list(window_id order by window_id) from structural_shifts",
    "y with the cabinet, by year": """
        select list(r order by year) from (
            select window_id[:4] as year, round(avg(correlation), 2) as r
            from axis_coalition where axis = 'y' group by all
        )""",
}
HALVES = """
    with halves as (
        select mp_id, party, list_last(periods) as term, md5(dossier) < '8' as half, avg(backers_x) as x
        from filed_motions group by all having count(backers_x) >= 10
    ),
    pairs as (
        select party, term, a.x - avg(a.x) over own as first, b.x - avg(b.x) over own as second
        from halves as a join halves as b using (mp_id, party, term) where a.half and not b.half
        window own as (partition by party, term) qualify count(*) over own >= 3
    )
    select round(corr(first, second), 2), count(*) from pairs"""


def on_recorded_votes(folder: Path) -> None:
    """the axes, turning points and members on recorded votes"""
    corpus, joined, centre = folder / "corpus", folder / "joined", folder / "centre"
    measure(sys.executable, SHARED / "replay/join.py", folder / "both", SHARED / "corpus", SHARED / "corpus-older")
    for source, data_dir, build in (
        (SHARED / "corpus", corpus, CORPUS_BUILD),
        (SHARED / "corpus", centre, ("build", "--from", "2022-Q1", "--to", "2023-Q2")),
        (folder / "both", joined, ("build", "--from", "2008-Q3")),
    ):
        with replay(source) as api:
            parliament(environment(data_dir, api_url=api.v5_url), *build, "--tables-only")
    score_warehouses(corpus / "parliament.duckdb", joined / "parliament.duckdb")
    scores = json.loads(measure(sys.executable, SHARED / "score_claims.py", centre / "parliament.duckdb").stdout)
    report("r under Rutte IV alone, up to its fall", scores["r_by_survey"])


def score_warehouses(corpus: Path, joined: Path) -> None:
    for script, warehouse, names in (
        ("score.py", corpus, ("r_mean", "r_min", "apre")),
        ("score_claims.py", corpus, ("events_found", "events", "turning_points")),
        ("score_claims.py", joined, ("r_by_survey",)),
    ):
        scores = json.loads(measure(sys.executable, SHARED / script, warehouse).stdout)
        for name in names:
            report(name, scores[name])
    with read_warehouse(corpus) as db:
        for label, query in STORED.items():
            report(label, db.sql(query).fetchall()[0][0])
        report("members: r between halves of the dossiers, and count", db.sql(HALVES).fetchall()[0])
        report("distance from the middle, with 7/8 of votes hidden", f"{_mostly_absent(db):.0%}", "median of 60")
    report("the 90th Senate against W-NOMINATE, x and y", _senate())


def _mostly_absent(db: DuckDBPyConnection) -> float:
    rng, shares = np.random.default_rng(0), []
    votes = read_votes(db, Scope())
    for quarter in Quarter(2024, 4).through(Quarter(2025, 3)) * 15:
        choices = votes.between(quarter.first_day, quarter.last_day).choices
        choices = choices[choices.any(1)]
        gapped, party = choices.copy(), rng.integers(len(choices))
        gapped[party, : 7 * choices.shape[1] // 8] = 0
        full, partial = (decompose(matrix[:, is_contested(gapped)], 3).points for matrix in (choices, gapped))
        others = np.arange(len(full)) != party
        placed = align(partial[others], full[others]).move(partial)[party]
        shares.append(placed @ full[party] / (full[party] @ full[party]))
    return float(np.median(shares))


def _senate() -> list[float]:
    def read(name: str) -> list[dict[str, Any]]:
        with (SHARED / "reference/senate" / name).open(encoding="utf-8") as file:
            return list(csv.DictReader(file))

    found = scale(
        np.array([[float(cell or "nan") for cell in list(row.values())[1:]] for row in read("sen90_matrix.csv")])
    )
    published = np.array([[row["coord1D"], row["coord2D"]] for row in read("sen90_wnominate_published.csv")], float)
    return [round(abs(float(np.corrcoef(*pair)[0, 1])), 3) for pair in zip(found[:2], published.T, strict=True)]


def on_planted_votes(_: Path) -> None:
    """regions, steps and turning points in chambers whose truth is known"""
    logging.getLogger("parliament_assets.compass").setLevel(logging.ERROR)  # each planted upheaval is warned of
    limits, held, moved = planted.limit_points(), [], []
    for db in map(planted.demo_with_other_votes, SEEDS):
        held.append(planted.coverage(db, limits))
        query = "select avg(is_real::int) from party_moves where link = 'same' and party != $1"
        moved.append(db.execute(query, [planted.TRUTH.drifter]).fetchall()[0][0])
    report("90% regions that hold the truth", f"{np.mean(held):.0%}", f"{min(held):.0%} to {max(held):.0%} per seed")
    report("quarterly steps of standing parties called moved", f"{np.mean(moved):.0%}")
    for (label, scenario), count_votes in product(SCENARIOS.items(), (250, 1000)):
        counts = np.zeros(6, dtype=int)
        for db, day, movers, standing in (planted.upheaval(seed, *scenario, count_votes) for seed in SEEDS):
            turned = planted.parties_in(db, "turning_points")
            dated = planted.parties_in(db, "turning_points", f"earliest_date < '{day}' and '{day}' <= latest_date")
            at_event = planted.parties_in(db, "event_moves", "verdict = 'moved'")
            counts += list(
                map(len, (standing, standing & turned, standing & at_event, movers, movers & turned, movers & dated))
            )
        still, false, false_at_event, moving, found, in_range = counts.tolist()
        remark = f"at the event {false_at_event}; found {found} of {moving}, {in_range} in their range of dates"
        report(f"{label}, {count_votes} votes a quarter: false alarms", f"{false} of {still}", remark)
