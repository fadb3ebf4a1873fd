"""Downloads quarters of `motions`, and keeps each on disk until a run has stored it."""

import logging
import shutil
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import duckdb
import orjson
import pyarrow as pa
import pyarrow.parquet as pq

from parliament_assets.chamber.model import Chamber
from parliament_assets.ingest.affected import affected_quarters
from parliament_assets.ingest.motions import fetch_motions
from parliament_assets.parallel import as_they_finish
from parliament_assets.progress import track
from parliament_assets.quarters import Quarter
from parliament_assets.sources.odata.changes import Cursor, read_changes
from parliament_assets.sources.odata.client import Client
from parliament_assets.sources.protocol import Source
from parliament_assets.warehouse.folders import write_whole

log = logging.getLogger(__name__)


class Downloads:
    def __init__(self, cache_dir: Path) -> None:
        self._folder = cache_dir / "downloads"
        self._cursor = self._folder / "cursor.json"
        self._used: set[Quarter] = set()

    def resume(self, client: Client, known: Cursor | None) -> Cursor:
        """Drop what an unfinished run left, as far as it has changed since. Returns a cursor that precedes all."""
        if not self._cursor.exists():
            shutil.rmtree(self._folder, ignore_errors=True)
        if files := list(self._folder.glob("*.parquet")):
            changed, cursor = read_changes(client, orjson.loads(self._cursor.read_bytes()))
            with duckdb.connect() as db:
                db.read_parquet(list(map(str, files))).create_view("motions")
                outdated = affected_quarters(db, client, changed)
            for quarter in outdated:
                self._file(quarter).unlink(missing_ok=True)
        else:
            cursor = known or read_changes(client, {}).cursor
        write_whole(self._cursor, orjson.dumps(cursor))
        return cursor

    def fetch(
        self, source: Source, chamber: Chamber, quarters: Sequence[Quarter], check: Callable[[Quarter, pa.Table], None]
    ) -> list[str]:
        """Their Parquet files. A quarter that fails the check is not kept."""
        self._used.update(quarters)
        missing = [quarter for quarter in quarters if not self._file(quarter).exists()]
        if had := len(quarters) - len(missing):
            log.info("Downloaded already: %d of the %d quarters.", had, len(quarters))
        fetched = as_they_finish(partial(fetch_motions, source, chamber), missing)
        for quarter, rows in track(fetched, "Fetching quarters", len(missing)):
            check(quarter, rows)
            pq.write_table(rows, sink := pa.BufferOutputStream())
            write_whole(self._file(quarter), sink.getvalue())
        return [str(self._file(quarter)) for quarter in quarters]

    def forget_stored(self) -> None:
        """Other quarters, which an unfinished run left, wait for the run that needs them."""
        for quarter in self._used:
            self._file(quarter).unlink(missing_ok=True)

    def _file(self, quarter: Quarter) -> Path:
        return self._folder / f"{quarter}.parquet"


def other_quarters_holding(
    db: duckdb.DuckDBPyConnection, files: list[str], quarters: Sequence[Quarter]
) -> list[Quarter]:
    """Those that a downloaded decision has moved out of."""
    found = db.execute(
        """select distinct window_id from motions
        where motion_id in (select motion_id from read_parquet($1)) and not list_contains($2, window_id)""",
        [files, list(map(str, quarters))],
    ).fetchall()
    return [Quarter.parse(window_id) for (window_id,) in found]
