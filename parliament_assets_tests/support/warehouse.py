"""An in-memory warehouse for tests of code that reads or builds tables."""

import duckdb
import pyarrow as pa

from parliament_assets.warehouse.migration import create_tables
from parliament_assets.warehouse.reading import CONFIG
from parliament_assets.warehouse.tables import TABLES
from parliament_assets.warehouse.writing import model_rows, replace_rows


def warehouse(**given):
    """All declared tables, holding the given lists of dicts. A column that is left out is null."""
    db = duckdb.connect(config=CONFIG)
    create_tables(db)
    for name, rows in given.items():
        names = dict.fromkeys(column for row in rows for column in row)
        db.register("given", pa.table({column: [row.get(column) for row in rows] for column in names}))
        db.execute(f"insert into {TABLES[name].stored_name} by name from given")
        db.unregister("given")
    return db


def store(db, built, quarters=()):
    """Store what a builder returned."""
    for name, rows in built.items():
        replace_rows(db, TABLES[name], rows, quarters)


def run_model(db, name, quarters=()):
    store(db, {name: model_rows(db, TABLES[name], quarters)}, quarters)


def rows(db, query, *values):
    return db.execute(query, values).fetchall()
