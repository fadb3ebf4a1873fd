"""Fetches quarters of `motions` for a run, under the cursor and the guard that keep the warehouse right."""

from collections.abc import Sequence

import pyarrow as pa
from duckdb import DuckDBPyRelation

from parliament_assets.ingest.downloads import other_quarters_holding
from parliament_assets.ingest.vanished import check_vanished
from parliament_assets.odata.source import ODataSource
from parliament_assets.quarters import Quarter
from parliament_assets.runs.workbench import Workbench


def take_in_motions(bench: Workbench, quarters: Sequence[Quarter]) -> tuple[DuckDBPyRelation, list[Quarter]]:
    """The rows of these quarters, and of any that a decision has moved out of, which would else hold it twice."""
    client = bench.source.client if isinstance(bench.source, ODataSource) else None
    if client:
        current = bench.cursors.current()
        cursor = bench.downloads.resume(client, bench.cursors.proposed(bench.orders.cursor_ticket) or current)
        if not current:
            bench.cursors.store(cursor)

    def check(quarter: Quarter, rows: pa.Table) -> None:
        check_vanished(bench.db, None if bench.orders.allow_shrink else client, quarter, rows)

    files: list[str] = []
    taken: list[Quarter] = []
    while quarters:
        files += bench.downloads.fetch(bench.source, bench.chamber, quarters, check)
        taken += quarters
        quarters = other_quarters_holding(bench.db, files, taken)
    return bench.db.read_parquet(files), sorted(taken)
