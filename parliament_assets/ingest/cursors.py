"""Keeps the change cursor. It lives in the warehouse, so that a restored backup goes on from where it was."""

import hashlib
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import orjson
from duckdb import DuckDBPyConnection

from parliament_assets.sources.odata.changes import Cursor
from parliament_assets.warehouse.folders import write_whole


class Cursors:
    def __init__(self, db: DuckDBPyConnection, cache_dir: Path) -> None:
        self._db = db
        self._skipped, self._proposed = cache_dir / "cursor-skipped.json", cache_dir / "cursor-proposed.json"

    def current(self) -> Cursor | None:
        return self._current().get("cursor")

    def read_at(self, ticket: str | None = None) -> datetime | None:
        """When the warehouse last agreed with the source, counting the run that has the ticket."""
        moment = (self._proposal(ticket) or self._current()).get("read_at")
        return datetime.fromisoformat(moment) if moment else None

    def skip_to(self, cursor: Cursor) -> None:
        """Pass over changes that touch nothing stored. Noted beside the warehouse, since that needs no run."""
        write_whole(self._skipped, _state(cursor, after=_digest(self._stored())))

    def propose(self, cursor: Cursor) -> str:
        """Leave a cursor for the run that takes in its changes, and return the ticket that it needs for `proposed`."""
        write_whole(self._proposed, state := _state(cursor))
        return _digest(state)

    def proposed(self, ticket: str | None) -> Cursor | None:
        """None if another plan has been made since."""
        return self._proposal(ticket).get("cursor")

    def store(self, cursor: Cursor) -> None:
        self._db.execute("delete from internal.source_cursor")
        self._db.execute("insert into internal.source_cursor values (?)", [_state(cursor).decode()])

    def _current(self) -> dict[str, Any]:
        stored = self._stored()
        skipped: dict[str, Any] = orjson.loads(self._skipped.read_bytes()) if self._skipped.exists() else {}
        return skipped if skipped.get("after") == _digest(stored) else orjson.loads(stored or "{}")

    def _proposal(self, ticket: str | None) -> dict[str, Any]:
        state = self._proposed.read_bytes() if self._proposed.exists() else b""
        return orjson.loads(state) if _digest(state) == ticket else {}

    def _stored(self) -> bytes:
        return b"".join(state.encode() for (state,) in self._db.sql("from internal.source_cursor").fetchall())


def _state(cursor: Cursor, **more: str) -> bytes:
    return orjson.dumps({"cursor": cursor, "read_at": datetime.now(UTC), **more})


def _digest(state: bytes) -> str:
    return hashlib.sha256(state).hexdigest()[:20]
