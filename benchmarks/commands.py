"""Times each command that reads a built warehouse."""

import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from benchmarks.measuring import PARLIAMENT, parliament, report, typical
from parliament_assets.warehouse.reading import read_warehouse

TABLE_COMMANDS = ("axes", "fit", "cohesion", "rebels", "controversy", "polarization", "alliances", "success", "topics")


def read_commands(env: dict[str, str], build: Sequence[str] = ()) -> None:
    """With `build`, the four main questions are asked again while that command runs."""
    with read_warehouse(Path(env["PARLIAMENT_DATA_DIR"], "parliament.duckdb")) as db:
        [(case,)] = db.sql("select max(case_number) from motions where kind = 'motion'").fetchall()
        [(member,)] = db.sql("select arg_max(mp_id, count_submitted) from mp_success").fetchall()
        parties = [party for (party,) in db.sql("select party from party_positions order by seats desc").fetchall()]
    questions = [
        ("similar", case),
        ("search", "stikstof boeren"),
        ("compass", "2024"),
        ("sql", "select party, count(*) from party_votes group by party"),
    ]
    others = [("compass", "2025-Q2"), ("drift", parties[0]), ("agreement", parties[0]), ("status",), ("--help",)]
    others += [("votes",), ("votes", "--for", parties[0], "--outcome", "adopted"), ("week",), ("member", member)]
    for command in (*questions, *others, *zip(TABLE_COMMANDS)):
        report(" ".join(command)[:56], typical(env, *command))
    for command in (("site",), ("export",), ("export", "--format", "csv")):
        report(" ".join(command), parliament(env, *command))
    if build:
        quiet: dict[str, Any] = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        with subprocess.Popen([*PARLIAMENT, *build], env=env, **quiet) as running:
            times: dict[str, list[float]] = {name: [] for name, _ in questions}
            while running.poll() is None:
                for command in questions:
                    times[command[0]].append(parliament(env, *command).seconds)
        for name, seconds in times.items():
            seconds.sort()
            report(f"{name} during a build", f"{seconds[len(seconds) // 2]:.2f} s", f"slowest {seconds[-1]:.2f} s")
