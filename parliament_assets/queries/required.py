"""Keeps a table that no run has built yet from passing for an empty finding."""

from duckdb import DuckDBPyConnection

from parliament_assets.errors import ParliamentError
from parliament_assets.warehouse.reading import is_built


def require_built(db: DuckDBPyConnection, table: str) -> None:
    if not is_built(db, table):
        raise ParliamentError(f"The table {table} is not built yet. Run `parliament refresh`.")
