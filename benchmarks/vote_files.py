"""`parliament scale` on invented chambers of real sizes, in Voteview's layout."""

import csv
import resource
from pathlib import Path

import numpy as np

from benchmarks.measuring import environment, parliament, report

SIZES = ((450, 1_500), (450, 15_000), (1_300, 25_000))


def long_files(folder: Path) -> None:
    """A US House with a row per member and vote, ten times that, and two terms of the European Parliament."""
    for count_actors, count_votes in SIZES:
        positions = _write_chamber(folder / "votes.csv", count_actors, count_votes)
        before = _cpu_seconds()
        run = parliament(environment(folder), "scale", folder / "votes.csv", "--format", "csv")
        x = [float(row["x"]) for row in csv.DictReader(run.stdout.splitlines())]
        r = abs(np.corrcoef(x, positions)[0, 1])
        size = (folder / "votes.csv").stat().st_size / 1e6
        report(
            f"{count_actors:,} x {count_votes:,}, {size:.0f} MB",
            run,
            f"{_cpu_seconds() - before:.1f} CPU s; |r| with the true positions {r:.3f}",
        )


def _cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _write_chamber(path: Path, count_actors: int, count_votes: int) -> np.ndarray:
    """Two parties on a plane, a random cutting line per vote, and 4% absent. Returns the true x."""
    rng = np.random.default_rng(0)
    xy = rng.normal(0, 0.3, (count_actors, 2))
    xy[:, 0] += rng.choice([-0.6, 0.6], count_actors)
    with path.open("w", encoding="utf-8") as file:
        file.write("congress,chamber,rollnumber,icpsr,cast_code,prob\n")
        for vote in range(1, count_votes + 1):
            is_for = xy @ rng.normal(0, 6, 2) + rng.normal(0, 2) > rng.logistic(size=count_actors)
            codes = np.where(rng.random(count_actors) < 0.04, 9, np.where(is_for, 1, 6)).tolist()
            file.writelines(f"117,House,{vote},{20_000 + actor},{code},99.5\n" for actor, code in enumerate(codes))
    return xy[:, 0]
