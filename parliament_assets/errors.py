"""Failures that a user can act on. The command line prints their message and no traceback."""

import sqlite3
import sys
from collections.abc import Iterator
from contextlib import contextmanager


class ParliamentError(Exception):
    """Its message names the cause and, where there is one, the remedy."""


@contextmanager
def explaining_storage_errors() -> Iterator[None]:
    """A full disk or a folder that may not be written is no bug, whichever library meets it."""
    try:
        yield
    except Exception as error:
        # SQLAlchemy wraps SQLite's errors. DuckDB is looked up, since importing it would slow `--help`.
        cause, duckdb = getattr(error, "orig", error), sys.modules.get("duckdb")
        is_duckdb = duckdb is not None and isinstance(cause, duckdb.Error)
        if isinstance(cause, OSError | sqlite3.OperationalError) or (is_duckdb and "Could not write" in str(cause)):
            is_plain = isinstance(cause, OSError) and type(cause) is not OSError  # such as PermissionError
            hint = ":" if is_plain else "; is the disk full?"
            raise ParliamentError(f"A file could not be read or written{hint} {cause}") from error
        raise
