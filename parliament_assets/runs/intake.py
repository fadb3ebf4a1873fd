"""Fetches motions and seats for a run, under the cursor and the guards that keep the warehouse right."""

from collections.abc import Sequence

import pyarrow as pa
from duckdb import DuckDBPyRelation

from parliament_assets.ingest.downloads import other_quarters_holding
from parliament_assets.ingest.members import Period, seat_periods
from parliament_assets.ingest.vanished import check_quarter, check_seats
from parliament_assets.odata.client import Client
from parliament_assets.odata.source import ODataSource
from parliament_assets.quarters import Quarter
from parliament_assets.runs.workbench import Workbench


def take_in_motions(bench: Workbench, quarters: Sequence[Quarter]) -> tuple[DuckDBPyRelation, list[Quarter]]:
    """The rows of these quarters, and of any that a decision has moved out of, which would else hold it twice."""
    if client := _client(bench):
        current = bench.cursors.current()
        cursor = bench.downloads.resume(client, bench.cursors.proposed(bench.orders.cursor_ticket) or current)
        if not current:
            bench.cursors.store(cursor)

    def check(quarter: Quarter, rows: pa.Table) -> None:
        if client and not bench.orders.allow_shrink:
            check_quarter(bench.db, client, quarter, rows)

    files: list[str] = []
    taken: list[Quarter] = []
    while quarters:
        files += bench.downloads.fetch(bench.source, bench.chamber, quarters, check)
        taken += quarters
        quarters = other_quarters_holding(bench.db, files, taken)
    return bench.db.read_parquet(files), sorted(taken)


def take_in_seats(bench: Workbench) -> list[Period]:
    seats = seat_periods(bench.source.seats(), bench.chamber)
    if (client := _client(bench)) and not bench.orders.allow_shrink:
        check_seats(bench.db, client, seats)
    return seats


def _client(bench: Workbench) -> Client | None:
    return bench.source.client if isinstance(bench.source, ODataSource) else None
