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
    # A warning is about the source. A blocking check stops the publishing, so no record at the source may fail it.
    severity: str = "error"

    @property
    def is_warning(self) -> bool:
        return self.severity == "warning"

    @property
    def is_blocking(self) -> bool:
        return self.severity == "blocking"

    @property
    def also_reads(self) -> list[str]:
        return list(tables_named(self.query, set(TABLES) - {self.table}))


class Failure(NamedTuple):
    total: int
    offenders: list[str]  # the first few

    @property
    def summary(self) -> str:
        return "; ".join(self.offenders[:3]) + (f"; and {self.total - 3} more" if self.total > 3 else "")


def provide_state(db: DuckDBPyConnection, ledger: Ledger, read_at: datetime | None, is_upgrade: bool = False) -> None:
    """What checks need beside the tables: `stale_windows` of the chain, and `source_reading` if there is a source."""
    stale = pa.array([] if is_upgrade else map(str, ledger.stale_quarters(SVD_VECTORS)), pa.string())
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


def failing_windows(check: Check, db: DuckDBPyConnection) -> list[str]:
    """Of a blocking check, which selects `window_id` if its table has quarters."""
    if not TABLES[check.table].is_quarterly:
        return []
    return [window for (window,) in db.sql(f"select distinct window_id from ({check.query})").fetchall()]


def _from_file(file: SqlFile) -> Check:
    [table] = file.directives["on"]
    [severity] = file.directives.get("severity", ["error"])
    return Check(file.name.removeprefix("assert_"), table, file.description, file.query, severity)


def keys_unique(table: Table) -> Check:
    key = ", ".join(f'"{name}"' for name in table.key)
    shown = f"{key}, window_id" if table.is_quarterly and "window_id" not in table.key else key
    # Hashes first: grouping millions of text keys would take gigabytes.
    query = f"""
        select distinct {shown} from (
            select {shown} from {table.stored_name}
            where hash({key}) in (select hash({key}) from {table.stored_name} group by 1 having count(*) > 1)
            qualify count(*) over (partition by {key}) > 1
        )"""
    return Check("keys_unique", table.name, f"No two rows have the same {', '.join(table.key)}.", query, "blocking")


# A table that is derived whole cannot gain a double row from the source or from a second run.
_KEYED = [table for table in TABLES.values() if table.is_quarterly or table is MP_METADATA]
CHECKS = [*map(_from_file, read_folder("checks")), *map(keys_unique, _KEYED)]
