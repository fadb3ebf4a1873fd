"""Stores the assets' rows in the run's draft of the warehouse, each table in one transaction."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

import dagster as dg
import pyarrow as pa
from dagster._core.storage.db_io_manager import DbIOManager, DbTypeHandler, TableSlice
from dagster_duckdb.io_manager import DuckDbClient
from duckdb import DuckDBPyConnection

from parliament_assets.orchestration.resources import RUN, guarded
from parliament_assets.orchestration.runs.run import Run
from parliament_assets.quarters import Quarter
from parliament_assets.warehouse.schema import Table
from parliament_assets.warehouse.writing import Rows, replace_rows


@dataclass(frozen=True)
class Replacement:
    """An asset's output: the new rows of a table or of some of its quarters, or None to keep the stored ones."""

    table: Table
    rows: Rows | None
    quarters: Sequence[Quarter]
    when_stored: Callable[[], None]


class ReplacementHandler(DbTypeHandler[Replacement]):
    def handle_output(
        self, context: dg.OutputContext, table_slice: TableSlice, obj: Replacement, connection: DuckDBPyConnection
    ) -> None:
        if obj.rows is not None:
            replace_rows(connection, obj.table, obj.rows, obj.quarters)
        obj.when_stored()

    def load_input(self, context: dg.InputContext, table_slice: TableSlice, connection: DuckDBPyConnection) -> pa.Table:
        return connection.sql(DuckDbClient.get_select_statement(table_slice)).to_arrow_table()

    @property
    def supported_types(self) -> Sequence[type[object]]:
        return [Replacement, pa.Table]


class DraftClient(DuckDbClient):
    """The stock client commits its delete before the insert, and so loses the partition when the insert fails."""

    def __init__(self, run: Run) -> None:
        self._run = run

    @contextmanager
    def connect(self, context: object, table_slice: TableSlice) -> Iterator[DuckDBPyConnection]:  # type: ignore[override]
        # A failure spoils the whole draft, so there is nothing to roll back.
        with guarded(self._run, spoils=True):
            self._run.db.begin()
            yield self._run.db
            self._run.db.commit()

    @staticmethod
    def delete_table_slice(context: dg.OutputContext, table_slice: TableSlice, connection: object) -> None:
        """The handler deletes, since the quarters of a run that are current stay as they are."""


@dg.io_manager(required_resource_keys={RUN}, description="Writes to DuckDB, all or nothing.")
def warehouse_io_manager(context: dg.InitResourceContext) -> DbIOManager:
    return DbIOManager(
        type_handlers=[ReplacementHandler()],
        db_client=DraftClient(context.resources.run),
        database="parliament",
        schema="main",
        default_load_type=pa.Table,
    )
