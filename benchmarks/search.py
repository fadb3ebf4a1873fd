"""Times `parliament search` on a built data folder and on a copy with ten times its votes, and lists what it finds.

python -m benchmarks.search DIR [--read]
"""

import argparse
import os
import shutil
import tempfile
import time
from pathlib import Path

import duckdb

from benchmarks.measuring import environment, parliament, report
from parliament_assets.api import Parliament
from parliament_assets.queries.matching import WORD_TABLES
from parliament_assets.warehouse.tables import TABLES
from parliament_assets.warehouse.writing import model_rows, replace_rows

QUERIES = Path(__file__).with_name("search_queries.txt")
# The fourth has no full match, so that every vector is read.
TIMED = ("stikstof boeren", "huizenprijzen", "PVV zorg", "hoofddoekverbod politie", "2025Z11623")
COPIED = ("motions", "motion_texts", "embeddings", "motion_words", "motion_controversy", "party_votes", "window_words")
COPIES = 10


def enlarge(warehouse: Path) -> None:
    """Each copy of a vote gets a case and a dossier of its own, so that it is no version of the original."""
    with duckdb.connect(warehouse) as db:
        for name in COPIED:
            names = {column.name for column in TABLES[name].columns}
            own = names & {"motion_id", "case_id", "case_number"} or {"window_id"}
            changed = [f"{column} || copy as {column}" for column in sorted(own)]
            if name == "motions":
                changed += [f"{column} || copy as {column}" for column in ("dossier", "dossier_title")]
                changed.append("[one || copy for one in case_ids] as case_ids")
            copies = f"select {name}.* replace ({', '.join(changed)}) from range(1, {COPIES}) as copies(copy), {name}"
            db.execute(f"insert into {name} {copies}")


def time_tables(warehouse: Path) -> None:
    with duckdb.connect(warehouse) as db:
        windows = [window for (window,) in db.sql("select distinct window_id from motions order by 1").fetchall()]
        for label, quarters in {"all quarters": windows, "the last quarter": windows[-1:]}.items():
            start = time.process_time()
            for name in WORD_TABLES:
                replace_rows(db, TABLES[name], model_rows(db, TABLES[name], quarters), quarters)
            report(f"The word tables of {label}", f"{time.process_time() - start:.2f} CPU s")


def time_queries(folder: Path, label: str) -> None:
    for query in TIMED:
        before = os.times()
        run = parliament(environment(folder), "search", query)
        after = os.times()
        cpu = after.children_user + after.children_system - before.children_user - before.children_system
        report(f"search {query}, {label}", run, f"{cpu:.2f} CPU s")


def list_answers(folder: Path) -> None:
    """For a reader to judge."""
    for query in QUERIES.read_text(encoding="utf-8").splitlines():
        found = Parliament(folder).search(query, limit=5)
        print(f"{query}: {found.total}")
        for match in found:
            print(f"  {'+' if match.has_all_words else '~'} {match.motion.subject or match.motion.title}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.search", description=__doc__)
    parser.add_argument("folder", type=Path, metavar="DIR")
    parser.add_argument("--read", action="store_true", help=f"list the first five for each line of {QUERIES.name}")
    options = parser.parse_args()
    if options.read:
        list_answers(options.folder)
        return
    time_queries(options.folder, "as built")
    with tempfile.TemporaryDirectory() as folder:
        time_tables(copy := Path(shutil.copy(options.folder / "parliament.duckdb", folder)))
        enlarge(copy)
        time_queries(Path(folder), f"{COPIES} times the votes")


if __name__ == "__main__":
    main()
