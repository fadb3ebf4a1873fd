"""Fetches motions and seats for a run, under the cursor and the guards that keep the warehouse right."""

from collections.abc import Sequence
from pathlib import Path

import pyarrow as pa
from duckdb import DuckDBPyRelation

from parliament_assets.ingest.downloads import other_quarters_holding, read_downloads
from parliament_assets.ingest.members import SeatPeriod, seat_periods
from parliament_assets.ingest.motions import each_once
from parliament_assets.ingest.vanished import check_quarter, check_seats
from parliament_assets.orchestration.runs.run import Run
from parliament_assets.quarters import Quarter
from parliament_assets.sources.odata.client import Client
from parliament_assets.sources.odata.source import ODataSource


def take_in_motions(run: Run, quarters: Sequence[Quarter]) -> tuple[DuckDBPyRelation, list[Quarter]]:
    """The rows of these quarters, and of any that a decision has moved out of, which would else hold it twice."""
    if client := _client(run):
        current = run.cursors.current()
        cursor = run.downloads.resume(client, run.cursors.proposed(run.options.cursor) or current)
        if not current:
            run.cursors.store(cursor)

    def check(quarter: Quarter, rows: pa.Table) -> None:
        if client and not run.options.allow_shrink:
            check_quarter(run.db, client, quarter, rows)

    files: list[Path] = []
    taken: list[Quarter] = []
    while quarters:
        files += run.downloads.fetch(run.source, run.chamber, quarters, check)
        taken += quarters
        quarters = other_quarters_holding(run.db, files, taken)
    return each_once(read_downloads(run.db, files)), sorted(taken)


def take_in_seats(run: Run) -> list[SeatPeriod]:
    seats = seat_periods(run.source.seats(), run.chamber)
    if (client := _client(run)) and not run.options.allow_shrink:
        check_seats(run.db, client, seats)
    return seats


def _client(run: Run) -> Client | None:
    return run.source.client if isinstance(run.source, ODataSource) else None
