"""Replaces the rows of the declared tables."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, TypeAlias

import duckdb
import pyarrow as pa
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from parliament_assets.quarters import Quarter, spans
from parliament_assets.warehouse.schema import Table

# Columns are matched by name and cast to their declared types. A table without rows needs no columns.
Rows: TypeAlias = pa.Table | list[DuckDBPyRelation]
QUARTERS_AT_ONCE = 4


def write_info(db: DuckDBPyConnection, info: Mapping[str, str | None]) -> None:
    """None removes a name."""
    db.execute("insert or replace into warehouse_info select unnest($1), unnest($2)", [list(info), list(info.values())])
    db.execute("delete from warehouse_info where value is null")


def typed_rows(table: Table, rows: list[dict[str, Any]]) -> pa.Table:
    """Rows in the table's declared types. A column that is left out is null."""
    return pa.Table.from_pylist(rows, schema=_arrow_schema(table))


@cache
def _arrow_schema(table: Table) -> pa.Schema:
    with duckdb.connect() as db:
        columns = ", ".join(f'null::{kind} as "{name}"' for name, kind, _ in table.columns)
        return db.sql(f"select {columns}").to_arrow_table().schema


def model_rows(db: DuckDBPyConnection, model: Table, quarters: Sequence[Quarter] = ()) -> list[DuckDBPyRelation]:
    """What a SQL model selects. A few quarters at a time, which bounds the memory that it takes."""
    assert model.query, f"{model.name} is not a SQL model"
    if not model.is_quarterly:
        return [db.sql(model.query)]
    windows = list(map(str, quarters))
    starts = range(0, len(windows), QUARTERS_AT_ONCE)
    return [db.sql(model.query, params={"windows": windows[start : start + QUARTERS_AT_ONCE]}) for start in starts]


def replace_rows(db: DuckDBPyConnection, table: Table, rows: Rows, quarters: Sequence[Quarter] = ()) -> None:
    """Replace those quarters of a quarterly table, or all of another. The caller holds the transaction."""
    windows = [list(map(str, quarters))] if table.is_quarterly else []
    is_replaced = "window_id in (select unnest($1::varchar[]))" if table.is_quarterly else "true"
    db.execute(f"delete from {table.stored_name} where {is_replaced}", windows)
    if isinstance(rows, pa.Table) and not rows.num_rows:
        return
    count_others = f"select count(*) from {table.stored_name} where ({is_replaced}) is not true"
    others = db.execute(count_others, windows).fetchall()
    names = ", ".join(f'"{column.name}"' for column in table.stored_columns or table.columns)
    for part in [db.from_arrow(rows)] if isinstance(rows, pa.Table) else rows:
        part.project(names).insert_into(table.stored_name)
    if db.execute(count_others, windows).fetchall() != others:
        raise ValueError(f"Rows for {table.name} lie outside {spans(list(quarters))}, and would double on each run.")
