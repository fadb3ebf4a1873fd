"""What the relatives and recurrences of a data folder are worth: `python -m benchmarks.relatives DATA_DIR [OTHER]`.

With two folders of the same votes and different embedders, it also says how far their results agree. With `--read` it
prints the seeded samples of reversals and relatives that are to be read.
"""

import argparse
import shutil
import tempfile
import time
from pathlib import Path

import duckdb

from benchmarks.measuring import CORPUS_BUILD, SHARED, environment, parliament, replay, report
from parliament_assets.api import Parliament
from parliament_assets.similarity.recurrence.reversals import build_reversals
from parliament_assets.similarity.relatives import build_relatives
from parliament_assets.warehouse.tables import TABLES
from parliament_assets.warehouse.writing import replace_rows

LABELLED = """
    select
        if(md5(motion_id || earlier_id) < '8', 'the half that the rule was made on', 'the half held out'),
        count_if(label = 'same' and score is not null), count(score), count_if(label = 'same')
    from read_csv($1, all_varchar = true) left join recurrences using (motion_id, earlier_id)
    group by all order by all desc"""
RANDOM_REVERSALS = """
    select motion_id, party, earlier_party from reversals
    order by md5($1 || motion_id || party || earlier_party) limit 60"""
RANDOM_MOTIONS = "select motion_id from embeddings order by md5($1 || motion_id) limit 25"
PAIRS = {
    "recurrences": "select motion_id, earlier_id from recurrences",
    "close relatives": "select motion_id, neighbor_id from related_motions where is_close",
}


def relatives_of_corpus(folder: Path) -> None:
    """recurrences against labelled pairs, and the cost of the relatives in full and for one sitting"""
    with replay(SHARED / "corpus") as api:
        parliament(environment(folder, api_url=api.v4_url), *CORPUS_BUILD, "--tables-only")
    _report_on(folder)


def _report_on(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copyfile(folder / "parliament.duckdb", Path(scratch) / "copy.duckdb")
        with duckdb.connect(copy) as db:
            for table in ("recurrences", "reversals"):
                report(table, f"{len(db.table(table)):,}")
            query = "select avg(is_close::integer) from related_motions where rank = 1"
            report("motions with a close relative", f"{db.sql(query).fetchall()[0][0]:.0%}")
            for half, right, found, same in db.execute(LABELLED, [str(SHARED / "corpus/same_request.csv")]).fetchall():
                report(half, f"{right} of {found} right", f"of {same} labelled the same")
            _time_updates(db)


def _time_updates(db: duckdb.DuckDBPyConnection) -> None:
    """The last sitting's vectors are set aside for a full build, and then put back."""
    db.execute("""
        create temp table sitting as from embeddings
        where motion_id in (select motion_id from motions qualify date = max(date) over ());
        delete from embeddings where motion_id in (select motion_id from sitting);
        delete from text_calibration""")
    for label in ("from nothing", f"for a sitting of {len(db.table('sitting'))} motions"):
        start = time.process_time()
        for build in (build_relatives, build_reversals):
            for name, rows in build(db).items():
                replace_rows(db, TABLES[name], rows)
        report(f"built and stored {label}", f"{time.process_time() - start:.1f} CPU s")
        db.execute("insert into embeddings from sitting; delete from sitting")


def _compare(one: Parliament, other: Parliament) -> None:
    for label, query in PAIRS.items():
        ours, theirs = ({tuple(row.values()) for row in chamber.sql(query).to_pylist()} for chamber in (one, other))
        report(f"{label} in both", f"{len(ours & theirs):,}", f"of {len(ours):,} and {len(theirs):,}")


def _print_samples(chamber: Parliament, seed: str) -> None:
    reversals = {(row.motion.motion_id, row.party, row.earlier_party): row for row in chamber.reversals(limit=0)}
    for number, key in enumerate(chamber.sql(RANDOM_REVERSALS, [seed]).to_pylist(), 1):
        row = reversals[tuple(key.values())]
        print(f"{number}. {row.party}\n   {row.earlier_date} {row.earlier_request}\n   {row.date} {row.request}")
    for motion_id in chamber.sql(RANDOM_MOTIONS, [seed]).column(0).to_pylist():
        found = chamber.similar(motion_id, limit=5)
        print(f"\n{found.motion.subject}", *(f"   {hit.motion.subject}" for hit in found.relatives), sep="\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.relatives", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("other", type=Path, nargs="?")
    parser.add_argument("--read", metavar="SEED")
    arguments = parser.parse_args()
    if arguments.read:
        _print_samples(Parliament(arguments.folder), arguments.read)
    elif arguments.other:
        _compare(Parliament(arguments.folder), Parliament(arguments.other))
    else:
        _report_on(arguments.folder)
