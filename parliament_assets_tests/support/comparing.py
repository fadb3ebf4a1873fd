"""Compares two warehouses, table by table.

A refresh keeps what was fitted to the texts, where a fresh build fits it anew. So either give the fresh build the
same fits (`seed_fits`), or leave out what follows from them (`may_lag`).
"""

import math
import shutil

import duckdb

from parliament_assets.warehouse.reading import CONFIG, sql_string
from parliament_assets.warehouse.tables import TABLES

FITTED = ("text_model", "text_calibration", "word_weights")
ROUNDING = 1e-5


def seed_fits(empty, source):
    """Start a data folder with nothing but the fits of another. Its first build keeps them."""
    empty.data_dir.mkdir(parents=True, exist_ok=True)
    emptied = [table.stored_name for table in TABLES.values() if table.name not in FITTED]
    with duckdb.connect(shutil.copy(source.warehouse, empty.warehouse), config=CONFIG) as db:
        for name in (*emptied, "internal.ledger", "internal.source_cursor"):
            db.execute(f"delete from {name}")


def assert_same_results(found, expected, *, may_lag=False):
    """Every declared table has the same rows: floats up to rounding, and equally near neighbours in any order.

    With `may_lag`, a table that follows from a fit must only cover the same motions, if it has a row for each.
    """
    with duckdb.connect(config=CONFIG) as db:
        for name, settings in (("found", found), ("expected", expected)):
            db.execute(f"attach {sql_string(str(settings.warehouse))} as {name} (read_only)")
        differences = {}
        for table in TABLES.values():
            is_lagging = may_lag and _follows_a_fit(table)
            if not is_lagging or table.key == ("motion_id",):
                differences[table.name] = _difference(db, table, "motion_id" if is_lagging else "*")
    assert not any(differences.values()), "\n".join(
        f"{name}: {text:.600}" for name, text in differences.items() if text
    )


def _follows_a_fit(table):
    return table.name in FITTED or any(_follows_a_fit(TABLES[name]) for name in table.inputs if name != table.name)


def _difference(db, table, columns):
    ours, theirs = (f"(select {columns} from {side}.{table.stored_name})" for side in ("found", "expected"))
    digests = [
        db.sql(f"select count(*), sum(hash(stored)) from {side} as stored").fetchall()[0] for side in (ours, theirs)
    ]
    if digests[0] == digests[1]:
        return None
    if digests[0][0] != digests[1][0]:
        return f"{digests[0][0]} rows instead of {digests[1][0]}"
    order = ", ".join(f'"{name}"' for name in table.key)
    unmatched = [
        db.sql(f"from ({one} except all {other}) order by {order}").to_arrow_table().to_pylist()
        for one, other in ((ours, theirs), (theirs, ours))
    ]
    for row, other in zip(*unmatched, strict=True):
        if (names := [name for name in row if not _is_close(row[name], other[name])]) and not _is_tie(
            db, table, row, other
        ):
            return f"at {[row[name] for name in table.key]}, " + ", ".join(
                f"{n} is {row[n]}, not {other[n]}" for n in names
            )
    return None


def _is_close(one, other):
    if isinstance(one, float) and isinstance(other, float):
        return math.isclose(one, other, rel_tol=ROUNDING, abs_tol=ROUNDING) or (math.isnan(one) and math.isnan(other))
    if isinstance(one, dict) and isinstance(other, dict):
        one, other = list(one.values()), list(other.values())
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(_is_close, one, other))
    return one == other


def _is_tie(db, table, row, other):
    """Another neighbour with the same score, which the other list has at that score too or has no room for."""
    if not {"neighbor_id", "rank", "score"} <= row.keys() or row["neighbor_id"] == other["neighbor_id"]:
        return False
    query = f"select neighbor_id, score from expected.{table.stored_name} where motion_id = ? order by rank"
    scores = dict(db.execute(query, [row["motion_id"]]).fetchall())
    if not all(_is_close(row[name], other[name]) for name in (*table.key, "score")):
        return False
    return _is_close(row["score"], scores.get(row["neighbor_id"], list(scores.values())[-1]))
