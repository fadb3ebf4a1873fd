"""Keeps the text of each downloaded file, or why it gave none, so that no file is fetched twice."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Literal, NamedTuple

import duckdb

from parliament_assets.errors import ParliamentError
from parliament_assets.ingest.texts.ligatures import without_ligatures
from parliament_assets.warehouse.reading import read_warehouse
from parliament_assets.warehouse.sqlite_cache import CacheLayout, CacheTable, Row, SqliteCache
from parliament_assets.warehouse.streaming import fetch_rows

# Which files that gave no text are tried again. Those that could not be reached always are.
Retry = Literal["none", "recent", "all"]
RECENT_SECONDS = 90 * 24 * 3600


class Download(NamedTuple):
    stamp: str  # of the record when it was fetched; a later one means that the file may have changed
    source: str | None = None
    body: str | None = None
    problem: str | None = None
    was_unreachable: bool = False
    first_tried: float = 0

    def is_due(self, stamp: str, retry: Retry) -> bool:
        if stamp != self.stamp or self.was_unreachable:
            return True
        is_recent = time.time() - self.first_tried < RECENT_SECONDS
        return self.problem is not None and (retry == "all" or (retry == "recent" and is_recent))


def _is_plausible(row: Row) -> bool:
    *texts, was_unreachable, first_tried = row
    is_text = all(text is None or (isinstance(text, str) and "\0" not in text) for text in texts)
    return is_text and was_unreachable in (0, 1) and isinstance(first_tried, int | float)


DOWNLOADS = CacheTable("downloads", ("file", *Download._fields), 1, _is_plausible)
LAYOUT = CacheLayout(
    "pragma journal_mode = wal; pragma synchronous = normal",  # so that a commit for each text is cheap
    (DOWNLOADS,),
    "A lost text is taken from the warehouse if that has it, and else is downloaded again.",
)
# Without a problem, the text is that of the motion's best file.
PUBLISHED = """
    select distinct split_part(files[1], '/', 2), split_part(files[1], '/', 3), motion_texts.source, body
    from motions inner join motion_texts using (motion_id)
    where body is not null and problem is null and files[1] is not null"""


class TextCache:
    def __init__(self, rows: SqliteCache) -> None:
        self._rows = rows

    def get(self, file: str) -> Download | None:
        found = self._rows.get(DOWNLOADS, file)
        download = Download(*found[1:]) if found else None
        # On reading, so that it also reaches texts that an earlier release stored.
        return download._replace(body=without_ligatures(download.body)) if download and download.body else download

    def put(self, file: str, download: Download) -> None:
        """A failure does not wipe the text that an earlier version of the file gave."""
        earlier = self.get(file)
        if earlier and download.problem:
            download = download._replace(source=earlier.source, body=earlier.body)
        first_tried = earlier.first_tried if earlier and earlier.stamp == download.stamp else time.time()
        self._rows.put(DOWNLOADS, [(file, *download._replace(first_tried=first_tried))])


@contextmanager
def open_text_cache(cache_dir: Path, warehouse: Path | None = None) -> Iterator[TextCache]:
    """What damage takes from the cache is restored from the published `warehouse`, whose files and texts agree."""
    with closing(SqliteCache(cache_dir / "texts.sqlite", LAYOUT, refill=lambda: _published(warehouse))) as rows:
        yield TextCache(rows)


def _published(warehouse: Path | None) -> Iterator[Row]:
    if warehouse:
        with suppress(ParliamentError, duckdb.Error), read_warehouse(warehouse) as db:
            for file, *fields in fetch_rows(db.execute(PUBLISHED)):
                yield file, *Download(*fields)
