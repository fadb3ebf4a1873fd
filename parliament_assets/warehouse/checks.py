"""The checks on the stored data. Each is a select whose rows are the offending records."""

from datetime import datetime
from typing import NamedTuple

import pyarrow as pa
from duckdb import DuckDBPyConnection

from parliament_assets.quarters import Quarter
from parliament_assets.warehouse.ledger import Ledger
from parliament_assets.warehouse.lineage import tables_named
from parliament_assets.warehouse.schema import Table
from parliament_assets.warehouse.sql_models import SqlFile, read_folder
from parliament_assets.warehouse.tables import TABLES
from parliament_assets.warehouse.tables.geometry import SVD_VECTORS
from parliament_assets.warehouse.tables.records import MP_METADATA

MOST_NAMED = 20


class Check(NamedTuple):
    name: str
    table: str
    description: str
    query: str
    is_warning: bool = False  # about the source, so nothing that a rebuild would mend

    @property
    def also_reads(self) -> list[str]:
        return list(tables_named(self.query, set(TABLES) - {self.table}))


class Failure(NamedTuple):
    total: int
    offenders: list[str]  # the first few

    @property
    def summary(self) -> str:
        return "; ".join(self.offenders[:3]) + (f"; and {self.total - 3} more" if self.total > 3 else "")


def provide_state(db: DuckDBPyConnection, ledger: Ledger, read_at: datetime | None) -> None:
    """What checks need beside the tables: `stale_windows` of the chain, and `source_reading` if there is a source."""
    stale = pa.array(map(str, ledger.stale_quarters(SVD_VECTORS)), pa.string())
    db.register("stale_windows", pa.table({"window_id": stale}))
    reading = {
        "read_at": pa.array([read_at], pa.timestamp("us", "UTC")),
        "last_window_id": [str(max(ledger.built(), default=Quarter.running()))],
        "running_window_id": [str(Quarter.running())],
    }
    db.register("source_reading", pa.table(reading).slice(0, int(read_at is not None)))


def run_check(check: Check, db: DuckDBPyConnection) -> Failure | None:
    rows = db.sql(f"select count(*) over (), * from ({check.query}) order by all limit {MOST_NAMED}").fetchall()
    offenders = [" ".join(str(value) for value in values if value is not None) for _, *values in rows]
    return Failure(rows[0][0], offenders) if rows else None


def _from_file(file: SqlFile) -> Check:
    [table] = file.directives["on"]
    is_warning = file.directives.get("severity") == ["warning"]
    return Check(file.name.removeprefix("assert_"), table, file.description, file.query, is_warning)


def keys_unique(table: Table) -> Check:
    key = ", ".join(f'"{name}"' for name in table.key)
    # Hashes first: grouping millions of text keys would take gigabytes.
    query = f"""
        select {key} from {table.stored_name}
        where hash({key}) in (select hash({key}) from {table.stored_name} group by 1 having count(*) > 1)
        group by all having count(*) > 1"""
    return Check("keys_unique", table.name, f"No two rows have the same {', '.join(table.key)}.", query)


# A table that is derived whole cannot gain a double row from the source or from a second run.
_KEYED = [table for table in TABLES.values() if table.is_quarterly or table is MP_METADATA]
CHECKS = [*map(_from_file, read_folder("checks")), *map(keys_unique, _KEYED)]
