"""Failures that a user can act on. The command line prints their message and no traceback."""

import re
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import contextmanager

# By the words of the system and of SQLite, since DuckDB and Arrow pass on no error number.
CAUSES = {
    "No space left|disk is full|[Qq]uota exceeded|File too large": "is the disk full?",
    "Permission denied|Read-only file system|readonly database|unable to open database": "is the folder read-only?",
}


class ParliamentError(Exception):
    """Its message names the cause and, where there is one, the remedy."""


@contextmanager
def explaining_storage_errors() -> Iterator[None]:
    """A full disk or a folder that may not be written is no bug, whichever library meets it."""
    try:
        yield
    except Exception as error:
        if problem := storage_problem(error):
            raise ParliamentError(f"A file could not be read or written{problem}") from error
        raise


def storage_problem(error: BaseException) -> str | None:
    """The rest of a sentence that says what could not be written. None if the error is not about storage."""
    # SQLAlchemy wraps SQLite's errors. DuckDB is looked up, since importing it would slow `--help`.
    cause, duckdb = getattr(error, "orig", error), sys.modules.get("duckdb")
    is_duckdb = duckdb is not None and isinstance(cause, duckdb.Error)
    words = " ".join(str(cause).split())
    is_file_error = is_duckdb and (words.startswith("IO Error") or "Could not write" in words)
    if not (is_file_error or isinstance(cause, OSError | sqlite3.OperationalError)):
        return None
    question = next((question for signs, question in CAUSES.items() if re.search(signs, words)), None)
    return f"; {question} {words}" if question else f": {words}"
