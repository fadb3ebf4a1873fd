"""Times each command that reads a built data folder, and again on a copy with ten times its votes.

python -m benchmarks.commands DIR
"""

import argparse
import os
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import duckdb

from benchmarks.measuring import PARLIAMENT, environment, parliament, report, typical
from parliament_assets.warehouse.reading import read_warehouse
from parliament_assets.warehouse.tables import TABLES

Command = tuple[str, ...]
COPIES = 10
PLAIN = (
    *("votes", "week", "topics", "controversy", "reversals", "axes", "drift", "turning-points", "event-moves"),
    *("own-positions", "polarization", "fit", "alliances", "cohesion", "rebels", "success", "status", "--help"),
)
# With nearly all votes selected, so that nothing stored can be used and little is left out.
ON_MOTIONS = ("votes", "agreement", "alliances", "controversy", "success", "cohesion", "rebels", "reversals")
# The third has no full match, so that every vector is read.
SEARCHES = ("huizenprijzen", "PVV zorg", "hoofddoekverbod politie", "2025Z11623")


def questions(warehouse: Path) -> tuple[list[Command], list[Command]]:
    """The four main ones, and the others."""
    with read_warehouse(warehouse) as db:
        [(case,)] = db.sql("select max(case_number) from motions where kind = 'motion'").fetchall()
        [(member,)] = db.sql("select arg_max(mp_id, count_submitted) from mp_success").fetchall()
        [(party,)] = db.sql("select arg_max(party, (seats, party)) from party_positions").fetchall()
        [(years,)] = db.sql("select concat(year(min(date)), '..', year(max(date))) from motions").fetchall()
    main: list[Command] = [
        ("similar", case),
        ("search", "stikstof boeren"),
        ("compass", "2024"),
        ("sql", "select party, count(*) from party_votes group by party"),
    ]
    followed = [("drift", party), ("agreement", party), ("member", member)]
    selecting = [("compass", years), ("axes", years), *followed, *zip(ON_MOTIONS)]
    return main, [
        *zip(PLAIN),
        *followed,
        ("cosigners", member),
        ("compass", "2025-Q2"),
        ("compass", "2024", "--members"),
        ("drift", party, "--from", "2024", "--to", "2025"),
        *(("search", words) for words in SEARCHES),
        ("votes", "--for", party, "--outcome", "adopted"),
        ("votes", "--words", "asiel"),
        *((*command, "--kind", "motion") for command in selecting),
        *(("votes", "--limit", "0", "--format", format) for format in ("csv", "csv-nl", "json", "table")),
    ]


def read_commands(env: dict[str, str], build: Sequence[str] = ()) -> None:
    """With `build`, the four main questions are asked again while that command runs."""
    main, others = questions(Path(env["PARLIAMENT_DATA_DIR"], "parliament.duckdb"))
    for command in (*main, *others):
        report(_label(command), typical(env, *command))
    for command in (("site",), ("export",), ("export", "--format", "csv")):
        report(_label(command), parliament(env, *command))
    if build:
        quiet: dict[str, Any] = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        with subprocess.Popen([*PARLIAMENT, *build], env=env, **quiet) as running:
            times: dict[str, list[float]] = {command[0]: [] for command in main}
            while running.poll() is None:
                for command in main:
                    times[command[0]].append(parliament(env, *command).seconds)
        for name, seconds in times.items():
            seconds.sort()
            report(f"{name} during a build", f"{seconds[len(seconds) // 2]:.2f} s", f"slowest {seconds[-1]:.2f} s")


def enlarge(warehouse: Path) -> None:
    """Copies every table with rows by vote. A copy gets a case and a dossier of its own, so that it is no version."""
    by_vote = [name for name, table in TABLES.items() if "motion_id" in table.key]
    with duckdb.connect(warehouse) as db:
        for name in (*by_vote, "window_words"):
            names = {column.name for column in TABLES[name].columns}
            own = names & {"motion_id", "earlier_id", "neighbor_id", "case_id", "case_number"} or {"window_id"}
            changed = [f"{column} || copy as {column}" for column in sorted(own)]
            if name == "motions":
                changed += [f"{column} || copy as {column}" for column in ("dossier", "dossier_title")]
                changed.append("[one || copy for one in case_ids] as case_ids")
            stored = f"internal.{name}" if name == "fused_embeddings" else name
            db.execute(f"""
                insert into {stored} select originals.* replace ({", ".join(changed)})
                from range(1, {COPIES}) as copies(copy), {stored} as originals""")


def _label(command: Command) -> str:
    return " ".join(word[:24] for word in command)[:56]


def _timed(folder: Path, command: Command) -> str:
    """The rows go to a file, as a user's would, and not through the process that measures."""
    before = os.times()
    with tempfile.TemporaryFile() as rows:
        done = subprocess.run([*PARLIAMENT, *command], env=environment(folder), stdout=rows, stderr=rows)
    after = os.times()
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    return f"{after.elapsed - before.elapsed:.2f} s ({cpu:.2f})" + " FAILED" * bool(done.returncode)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.commands", description=__doc__)
    parser.add_argument("folder", type=Path, metavar="DIR")
    built = parser.parse_args().folder
    with tempfile.TemporaryDirectory() as folder:
        enlarge(Path(shutil.copy(built / "parliament.duckdb", folder)))
        report("Wall time (CPU seconds)", "as built", f"{COPIES} times the votes")
        for group in questions(built / "parliament.duckdb"):
            for command in group:
                report(_label(command), _timed(built, command), _timed(Path(folder), command))


if __name__ == "__main__":
    main()
