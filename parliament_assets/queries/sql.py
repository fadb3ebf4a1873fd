"""Runs a user's own SQL, which may read the warehouse and do nothing else."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import duckdb
from duckdb import DuckDBPyConnection

from parliament_assets.errors import ParliamentError

# Other table functions read files, run further SQL or change settings, even inside a select.
HARMLESS_FUNCTIONS = re.compile(
    r"range|generate_series|unnest|repeat|repeat_row|json_each|json_tree|histogram|histogram_values"
    r"|duckdb_\w+|pragma_\w+"
)
LOCKDOWN = """
    set temp_directory = '';
    set autoload_known_extensions = false;
    set enable_external_access = false;
    set lock_configuration = true;
"""


@contextmanager
def only_reading(db: DuckDBPyConnection, query: str) -> Iterator[None]:
    """Run the query within this block. The connection stays locked down, so give it one of its own."""
    try:
        _require_select(db, query)
        db.execute(LOCKDOWN)
        yield
    except duckdb.PermissionException:
        raise ParliamentError("A query can read the warehouse's tables, and no other file.") from None
    except duckdb.Error as error:
        raise ParliamentError(str(error)) from None
    except RecursionError:
        raise ParliamentError("The query is nested too deeply. Write a long chain of terms as a list.") from None
    except OverflowError as error:
        raise ParliamentError(f"A value is too large to hand over ({error}). Cast it to varchar.") from None
    except UnicodeError:
        raise ParliamentError("The query or its answer holds bytes that are not UTF-8.") from None


def _require_select(db: DuckDBPyConnection, query: str) -> None:
    query.encode()  # raises for what DuckDB cannot be given
    statements = db.extract_statements(query)
    if len(statements) != 1:
        raise ParliamentError(f"Give one SQL statement, not {len(statements)}. `show tables` lists the tables.")
    if statements[0].type != duckdb.StatementType.SELECT:
        hint = " A pivot must list its values, as in `on party in ('SP', 'VVD')`." if "pivot" in query.lower() else ""
        raise ParliamentError(f"The warehouse is read-only: give a select, describe, summarize or show.{hint}")
    [(tree,)] = db.execute("select json_serialize_sql($1)", [query]).fetchall()
    if json.loads(tree, object_hook=_require_harmless)["error"]:
        raise ParliamentError("That statement cannot be checked for being read-only. Give a plain select.")


def _require_harmless(node: dict[str, Any]) -> dict[str, Any]:
    if node.get("type") == "TABLE_FUNCTION":
        name = node["function"]["function_name"].lower()
        if not HARMLESS_FUNCTIONS.fullmatch(name):
            raise ParliamentError(f"{name}() is not available: a query can read the warehouse's tables and no more.")
    return node
