"""Keeps the text of each downloaded file, or why it gave none, so that no file is fetched twice."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Literal, NamedTuple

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


class TextCache:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def get(self, file: str) -> Download | None:
        rows = self._db.execute(f"select {', '.join(Download._fields)} from downloads where file = ?", [file])
        return next((Download(*row) for row in rows), None)

    def put(self, file: str, download: Download) -> None:
        """A failure does not wipe the text that an earlier version of the file gave."""
        earlier = self.get(file)
        if earlier and download.problem:
            download = download._replace(source=earlier.source, body=earlier.body)
        first_tried = earlier.first_tried if earlier and earlier.stamp == download.stamp else time.time()
        self._db.execute(
            "insert or replace into downloads values (?, ?, ?, ?, ?, ?, ?)",
            [file, *download._replace(first_tried=first_tried)],
        )


@contextmanager
def open_text_cache(cache_dir: Path) -> Iterator[TextCache]:
    cache_dir.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(cache_dir / "texts.sqlite", isolation_level=None)) as db:
        # Each text is committed as it arrives, which is cheap in this mode.
        db.executescript(f"""
            pragma journal_mode = wal;
            pragma synchronous = normal;
            create table if not exists downloads (file text primary key, {", ".join(Download._fields)})""")
        yield TextCache(db)
