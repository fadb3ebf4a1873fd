"""Times the building of the word tables of a built data folder, or lists what `parliament search` finds in it.

python -m benchmarks.search DIR [--read]
"""

import argparse
import shutil
import tempfile
import time
from pathlib import Path

import duckdb

from benchmarks.measuring import report
from parliament_assets.api import Parliament
from parliament_assets.queries.matching import WORD_TABLES
from parliament_assets.warehouse.tables import TABLES
from parliament_assets.warehouse.writing import model_rows, replace_rows

QUERIES = Path(__file__).with_name("search_queries.txt")


def time_tables(warehouse: Path) -> None:
    with duckdb.connect(warehouse) as db:
        windows = [window for (window,) in db.sql("select distinct window_id from motions order by 1").fetchall()]
        for label, quarters in {"all quarters": windows, "the last quarter": windows[-1:]}.items():
            start = time.process_time()
            for name in WORD_TABLES:
                replace_rows(db, TABLES[name], model_rows(db, TABLES[name], quarters), quarters)
            report(f"The word tables of {label}", f"{time.process_time() - start:.2f} CPU s")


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
    with tempfile.TemporaryDirectory() as folder:
        time_tables(Path(shutil.copy(options.folder / "parliament.duckdb", folder)))


if __name__ == "__main__":
    main()
