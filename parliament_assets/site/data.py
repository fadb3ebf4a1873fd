"""Writes the site's data. Each select under `queries/` becomes a script, since a page on disk may not fetch.

Motions and parties are numbered first, and the other selects refer to them by number. A select in `by_motion` has
one row per motion in that order, and is cut into shards, so that a page loads only the motions that it shows.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path

import orjson
import pyarrow as pa
from duckdb import DuckDBPyConnection

from parliament_assets.site.resources import listing

SHARD_ROWS = 500


def _queries(folder: str) -> dict[str, str]:
    return {
        file.name.removesuffix(".sql"): file.read_text(encoding="utf-8") for _, file in listing(f"queries/{folder}")
    }


NUMBERING, WHOLE, BY_MOTION = _queries("numbering"), _queries("whole"), _queries("by_motion")


def write_data(db: DuckDBPyConnection, folder: Path) -> str:
    """Returns the edition: a name for the numbering, by which an open page notices that the site was replaced."""
    folder.mkdir()
    with _numbered(db) as edition:
        for name, query in WHOLE.items():
            _write_script(folder, name, edition, *_json_rows(db, query))
        for name, query in BY_MOTION.items():
            columns, rows = _json_rows(db, query)
            for shard, start in enumerate(range(0, len(rows), SHARD_ROWS)):
                _write_script(folder, f"{name}-{shard}", edition, columns, rows.slice(start, SHARD_ROWS))
    return edition


@contextmanager
def _numbered(db: DuckDBPyConnection) -> Iterator[str]:
    digest = sha256()
    try:
        for name, query in NUMBERING.items():
            numbers = db.sql(query).to_arrow_table()
            digest.update(orjson.dumps(numbers.column(0).to_pylist()))
            db.register(name, numbers)
        yield digest.hexdigest()[:12]
    finally:
        for name in NUMBERING:
            db.unregister(name)


def _json_rows(db: DuckDBPyConnection, query: str) -> tuple[list[str], pa.ChunkedArray]:
    selected = db.sql(query)
    return selected.columns, selected.project("json_array(*columns(*))").to_arrow_table().column(0)


def _write_script(folder: Path, name: str, edition: str, columns: list[str], rows: pa.ChunkedArray) -> None:
    heading = orjson.dumps({"name": name, "edition": edition, "columns": columns})
    lines = b",\n".join(rows.cast(pa.large_binary()).to_pylist())
    (folder / f"{name}.js").write_bytes(b"receive(%b, [\n%b\n]);\n" % (heading, lines))
