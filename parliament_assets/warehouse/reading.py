"""Read-only connections to the warehouse, and what it records about itself."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from parliament_assets.errors import ParliamentError
from parliament_assets.warehouse.migration import READABLE_FORMATS, is_as_declared, show_as_declared, unbuilt_models

# No extension is ever downloaded, and no Python variable is mistaken for a table.
CONFIG: dict[str, str | bool | int | float | list[str]] = {
    "autoinstall_known_extensions": False,
    "python_enable_replacements": False,
}
TEXTS_TO_COME = "has_texts_to_come"  # a name in `warehouse_info`, while a build has votes but not all of their texts
DAMAGE = re.compile(
    r"Corrupt database file|not a valid DuckDB database|Could not read enough bytes|Serialization Error|Corrupt WAL"
)


class WarehouseHeld(ParliamentError):
    """Another program has the warehouse open for writing."""


class WarehouseDamaged(ParliamentError):
    """Its bytes are not what DuckDB wrote."""


@contextmanager
def read_warehouse(path: Path) -> Iterator[DuckDBPyConnection]:
    """The warehouse as it was last published. Runs work on a copy, so neither waits for the other."""
    if not path.exists():
        raise ParliamentError(
            f"There is no warehouse at {path}. Run `parliament build`, or `parliament demo` and then add --demo."
        )
    with attached(path) as db:
        found = read_info(db).get("format_version")
        if found not in READABLE_FORMATS:
            what = f"has format {found}" if found else "is not a Parliament Assets warehouse"
            raise ParliamentError(f"{path} {what}; this release reads formats {' and '.join(READABLE_FORMATS)}.")
        if not is_as_declared(db) or unbuilt_models(db):
            show_as_declared(db)
        yield db


@contextmanager
def attached(path: Path) -> Iterator[DuckDBPyConnection]:
    """Any database, read-only. Attached, because connect(path) would share an older file that is still open."""
    with explaining_damage(path), duckdb.connect(config=CONFIG) as db:
        try:
            db.execute(f"attach {sql_string(str(path))} as parliament (type duckdb, read_only); use parliament")
        except duckdb.Error as error:
            if DAMAGE.search(str(error)):
                raise
            if "set lock" in str(error) or "already open" in str(error):
                raise WarehouseHeld(f"Another program holds the warehouse: {_holder(error)}") from None
            raise ParliamentError(f"{path} cannot be opened: {error}") from None
        yield db


@contextmanager
def explaining_damage(path: Path) -> Iterator[None]:
    """A damaged block shows only when a query reads it."""
    try:
        yield
    except (duckdb.Error, OSError, ParliamentError) as error:  # Arrow and our own wrappers pass on DuckDB's words
        if isinstance(error, WarehouseDamaged) or not DAMAGE.search(str(error)):
            raise
        raise WarehouseDamaged(
            f"The warehouse {path} is damaged. Put a backup in its place and run `parliament refresh`, or move it "
            "away and run `parliament build`, which reuses the cached texts and vectors."
        ) from error


def read_info(db: DuckDBPyConnection) -> dict[str, str]:
    """`format_version`, `chamber`, `is_fictional` ('true' or 'false'), the remembered settings and more."""
    try:
        return dict(db.sql("select name, value from warehouse_info").fetchall())
    except duckdb.CatalogException:
        return {}


def is_built(db: DuckDBPyConnection, name: str) -> bool:
    """False for a table that is empty only because no run has built it yet."""
    query = f"select 1 from internal.ledger where name = $1 union all (select 1 from {name} limit 1)"
    return bool(db.execute(query, [name]).fetchall())


def is_fictional(info: dict[str, str]) -> bool:
    return info.get("is_fictional") == "true"


def sql_string(text: str) -> str:
    """A literal, for the statements that take no parameters."""
    return "'" + text.replace("'", "''") + "'"


def _holder(error: duckdb.Error) -> str:
    return " ".join(str(error).split(" See also")[0].split(": ", 2)[-1].split())
