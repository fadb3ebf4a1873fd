"""Creates the declared tables, and replaces their rows."""

from collections.abc import Sequence

import pyarrow as pa
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from parliament_assets.quarters import Quarter
from parliament_assets.warehouse.reading import FORMAT_VERSION
from parliament_assets.warehouse.schema import Table
from parliament_assets.warehouse.tables import TABLES

# Columns are matched by name and cast to their declared types. A table without rows needs no columns.
Rows = pa.Table | DuckDBPyRelation


def create_tables(db: DuckDBPyConnection) -> None:
    db.execute("create schema if not exists internal")
    db.execute("create table if not exists warehouse_info (name VARCHAR primary key, value VARCHAR)")
    db.execute("".join(table.ddl for table in TABLES.values()))
    write_facts(db, {"format_version": str(FORMAT_VERSION)})


def write_facts(db: DuckDBPyConnection, facts: dict[str, str]) -> None:
    db.execute(
        "insert or replace into warehouse_info select unnest($names), unnest($values)",
        {"names": list(facts), "values": list(facts.values())},
    )


def model_rows(db: DuckDBPyConnection, model: Table, quarters: Sequence[Quarter] = ()) -> DuckDBPyRelation:
    """What a SQL model selects."""
    assert model.query, f"{model.name} is not a SQL model"
    return db.sql(model.query, params={"windows": list(map(str, quarters))} if model.is_quarterly else None)


def replace_rows(db: DuckDBPyConnection, table: Table, rows: Rows, quarters: Sequence[Quarter] = ()) -> None:
    """Replace those quarters of a quarterly table, or all of another. The caller holds the transaction."""
    windows = list(map(str, quarters))
    if table.is_quarterly:
        db.execute(f"delete from {table.stored_name} where list_contains($1, window_id)", [windows])
    else:
        db.execute(f"delete from {table.stored_name}")
    if isinstance(rows, pa.Table) and not rows.num_rows:
        return
    names = ", ".join(f'"{column.name}"' for column in table.stored_columns or table.columns)
    (db.from_arrow(rows) if isinstance(rows, pa.Table) else rows).project(names).insert_into(table.stored_name)
