"""Reads a result that may be too large to hold."""

from collections.abc import Iterator
from typing import Any

from duckdb import DuckDBPyConnection


def fetch_rows(result: DuckDBPyConnection) -> Iterator[tuple[Any, ...]]:
    while rows := result.fetchmany(10_000):
        yield from rows
