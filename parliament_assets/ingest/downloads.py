"""Downloads quarters of `motions`, and keeps each on disk until a run has stored it."""

import glob
import logging
import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq

from parliament_assets.chamber.model import Chamber
from parliament_assets.ingest.affected import affected_quarters
from parliament_assets.ingest.cursors import read_state, write_state
from parliament_assets.ingest.motions import fetch_motions
from parliament_assets.parallel import as_they_finish
from parliament_assets.progress import track
from parliament_assets.quarters import Quarter
from parliament_assets.sources.odata.changes import Cursor, read_changes
from parliament_assets.sources.odata.client import Client
from parliament_assets.sources.protocol import Source
from parliament_assets.warehouse.folders import set_aside, write_whole

log = logging.getLogger(__name__)
FOLDER = "downloads"
OWN_FILE = re.compile(r"motions-\d{4}-Q\d-[0-9a-f]{20}\.parquet")


class Downloads:
    def __init__(self, cache_dir: Path, recipe: str) -> None:
        """Rows that were read by another `recipe` are of no use."""
        self._folder, self._recipe = cache_dir / FOLDER, recipe
        self._cursor = self._folder / "motions-cursor.json"
        self._used: set[Quarter] = set()

    def resume(self, client: Client, known: Cursor | None) -> Cursor:
        """Drop what an unfinished run left, as far as it has changed since. Returns a cursor that precedes all."""
        since = read_state(self._cursor).get("cursor")
        for file in self._files():
            if not since or self._recipe not in file.name:
                file.unlink()
            elif not _is_intact(file):
                set_aside(file, "Its quarter is downloaded again.")
        if since and (files := self._files()):
            changed, cursor = read_changes(client, since, is_long=True)
            with duckdb.connect() as db:
                read_downloads(db, files).create_view("motions")
                outdated = affected_quarters(db, client, changed)
            for quarter in outdated:
                self._file(quarter).unlink(missing_ok=True)
        else:
            cursor = known or read_changes(client, {}).cursor
        write_state(self._cursor, {"cursor": cursor})
        return cursor

    def fetch(
        self, source: Source, chamber: Chamber, quarters: Sequence[Quarter], check: Callable[[Quarter, pa.Table], None]
    ) -> list[Path]:
        """Their Parquet files. A quarter that fails the check is not kept."""
        self._used.update(quarters)
        missing = [quarter for quarter in quarters if not self._file(quarter).exists()]
        if had := len(quarters) - len(missing):
            log.info("Downloaded already: %d of the %d quarters.", had, len(quarters))
        # Recent quarters are the largest, and would else keep all waiting at the end.
        fetched = as_they_finish(partial(fetch_motions, source, chamber), sorted(missing, reverse=True))
        for quarter, rows in track(fetched, "Fetching quarters", len(missing)):
            check(quarter, rows)
            pq.write_table(rows, sink := pa.BufferOutputStream(), write_page_checksum=True)
            write_whole(self._file(quarter), sink.getvalue())
        return list(map(self._file, quarters))

    def forget_stored(self, also: Iterable[Quarter] = ()) -> None:
        """Other quarters, which an unfinished run left, wait for the run that needs them."""
        for quarter in self._used.union(also):
            self._file(quarter).unlink(missing_ok=True)

    def _file(self, quarter: Quarter) -> Path:
        return self._folder / f"motions-{quarter}-{self._recipe}.parquet"

    def _files(self) -> list[Path]:
        return [file for file in self._folder.glob("*") if OWN_FILE.fullmatch(file.name)]


def has_downloads(cache_dir: Path) -> bool:
    return (cache_dir / FOLDER).exists()


def read_downloads(db: duckdb.DuckDBPyConnection, files: list[Path]) -> duckdb.DuckDBPyRelation:
    return db.read_parquet([glob.escape(str(file)) for file in files], hive_partitioning=False)


def _is_intact(file: Path) -> bool:
    content = file.read_bytes()
    try:
        pq.read_table(pa.BufferReader(content), page_checksum_verification=True).validate(full=True)
    except (pa.ArrowException, OSError, ValueError):
        return False
    return True


def other_quarters_holding(
    db: duckdb.DuckDBPyConnection, files: list[Path], quarters: Sequence[Quarter]
) -> list[Quarter]:
    """Those that a downloaded decision has moved out of."""
    found = db.sql("from motions").join(read_downloads(db, files), "motion_id", "semi").project("window_id").distinct()
    return sorted({Quarter.parse(window_id) for (window_id,) in found.fetchall()}.difference(quarters))
