"""Keeps the change cursor. It lives in the warehouse, so that a restored backup goes on from where it was."""

import hashlib
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import orjson
from duckdb import DuckDBPyConnection

from parliament_assets.sources.odata.changes import Cursor
from parliament_assets.warehouse.folders import set_aside, write_whole


class Cursors:
    def __init__(self, db: DuckDBPyConnection, cache_dir: Path) -> None:
        self._db = db
        self._skipped, self._proposed = cache_dir / "cursor-skipped.json", cache_dir / "cursor-proposed.json"

    def current(self) -> Cursor | None:
        return self._current().get("cursor")

    def read_at(self) -> datetime | None:
        """When the warehouse last agreed with the source."""
        moment = self._current().get("read_at")
        return datetime.fromisoformat(moment) if moment else None

    def skip_to(self, cursor: Cursor) -> None:
        """Pass over changes that touch nothing stored. Noted beside the warehouse, since that needs no run."""
        write_state(self._skipped, _state(cursor) | {"after": _digest(self._stored())})

    def propose(self, cursor: Cursor) -> str:
        """Leave a cursor for the run that takes in its changes, and return the name that it needs for `proposed`."""
        return write_state(self._proposed, _state(cursor))

    def proposed(self, proposal: str | None) -> Cursor | None:
        """None if another plan has been made since."""
        state = read_state(self._proposed)
        return state["cursor"] if state and state["digest"] == proposal else None

    def store(self, cursor: Cursor) -> None:
        self._db.execute("delete from internal.source_cursor")
        self._db.execute("insert into internal.source_cursor values (?)", [orjson.dumps(_state(cursor)).decode()])

    def _current(self) -> dict[str, Any]:
        stored, skipped = self._stored(), read_state(self._skipped)
        return skipped if skipped.get("after") == _digest(stored) else orjson.loads(stored or "{}")

    def _stored(self) -> bytes:
        return b"".join(state.encode() for (state,) in self._db.sql("from internal.source_cursor").fetchall())


def write_state(file: Path, state: dict[str, Any]) -> str:
    """With its digest, which is returned: a garbled cursor could else hide changes."""
    digest = _digest(orjson.dumps(state))
    write_whole(file, orjson.dumps(state | {"digest": digest}))
    return digest


def read_state(file: Path) -> dict[str, Any]:
    """Empty if there is none to go by, which only costs a longer look at the source."""
    try:
        state: dict[str, Any] = orjson.loads(file.read_bytes())
        if "digest" not in state:
            return {}
        if state["digest"] == _digest(orjson.dumps({name: state[name] for name in state if name != "digest"})):
            return state
    except FileNotFoundError:
        return {}
    except (ValueError, TypeError):
        pass
    with suppress(OSError):  # `status` also reads folders that it may not write
        set_aside(file)
    return {}


def _state(cursor: Cursor) -> dict[str, Any]:
    return {"cursor": cursor, "read_at": datetime.now(UTC).isoformat()}


def _digest(state: bytes) -> str:
    return hashlib.sha256(state).hexdigest()[:20]
