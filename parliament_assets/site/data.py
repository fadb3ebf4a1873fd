"""Writes the site's data. Each select under `queries/` becomes a script, since a page on disk may not fetch.

Motions and parties are numbered first, and the other selects refer to them by number. A select in `by_motion` has
one row per motion in that order, and is cut into shards, so that a page loads only the motions that it shows.
One in `sharded` is cut by its column `shard`.
"""

from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from zlib import crc32

import orjson
import pyarrow as pa
from duckdb import DuckDBPyConnection

from parliament_assets.queries.matching import parties_by_words, word_tables
from parliament_assets.queries.words.rules import RULES
from parliament_assets.site.command_selects import COMMAND_SELECTS
from parliament_assets.site.feed import write_feeds
from parliament_assets.site.findings import findings_tables
from parliament_assets.site.guide.page import guide_table
from parliament_assets.site.relatives import relative_sides
from parliament_assets.site.resources import listing
from parliament_assets.warehouse.output_folder import OutputFolder
from parliament_assets.warehouse.reading import sql_string

SHARD_ROWS = 500


def _queries(folder: str) -> dict[str, str]:
    return {
        file.name.removesuffix(".sql"): file.read_text(encoding="utf-8") for _, file in listing(f"queries/{folder}")
    }


NUMBERING, WHOLE, BY_MOTION = _queries("numbering"), _queries("whole"), _queries("by_motion")
SHARDED = _queries("sharded")


def write_data(
    db: DuckDBPyConnection, site: OutputFolder, site_url: str | None, guide_ids: str | None
) -> dict[str, str]:
    """Returns the edition of each file. A page takes no other, so one that is open never mixes old data with new."""
    editions = {}
    with word_tables(db), _numbered(db) as tables, _cursor(db, tables) as cursor, ThreadPoolExecutor(1) as beside:
        by_motion = beside.submit(_rows_by_motion, cursor)  # half the work, and DuckDB gives most selects one core
        with guide_table(db, guide_ids):
            for name, query in WHOLE.items():
                editions[name] = _write_script(site, name, *_json_rows(db, query))
        for name, query in SHARDED.items():
            editions |= _write_shards(db, site, name, query)
        write_feeds(db, site, site_url)
        for name, (columns, rows) in by_motion.result().items():
            for shard, start in enumerate(range(0, len(rows), SHARD_ROWS)):
                part = f"{name}-{shard}"
                editions[part] = _write_script(site, part, columns, rows.slice(start, SHARD_ROWS))
    return editions


def edition_of(content: bytes) -> str:
    return f"{crc32(content):08x}"


@contextmanager
def _numbered(db: DuckDBPyConnection) -> Iterator[dict[str, pa.Table]]:
    """Registers what the selects read besides the warehouse, and gives it by name."""
    rules = {"rules": RULES, "parties": parties_by_words(db)}
    tables = findings_tables(db)
    tables["search_rules"] = pa.table({name: [orjson.dumps(value).decode()] for name, value in rules.items()})
    try:
        for name, rows in tables.items():
            db.register(name, rows)
        for name, query in (COMMAND_SELECTS | NUMBERING).items():
            tables[name] = db.sql(query).to_arrow_table()
            db.register(name, tables[name])
        yield tables
    finally:
        for name in tables:
            db.unregister(name)


@contextmanager
def _cursor(db: DuckDBPyConnection, tables: dict[str, pa.Table]) -> Iterator[DuckDBPyConnection]:
    """A connection for another thread. It does not inherit the default database, or what is registered."""
    [(database,)] = db.sql("select current_database()").fetchall()
    with db.cursor() as cursor:
        cursor.execute(f"use {sql_string(database)}")
        for name, rows in tables.items():
            cursor.register(name, rows)
        yield cursor


def _rows_by_motion(db: DuckDBPyConnection) -> dict[str, tuple[list[str], pa.ChunkedArray]]:
    db.register("relative_sides", relative_sides(db))
    with word_tables(db):
        return {name: _json_rows(db, query) for name, query in BY_MOTION.items()}


def _json_rows(db: DuckDBPyConnection, query: str) -> tuple[list[str], pa.ChunkedArray]:
    selected = db.sql(query)
    return selected.columns, selected.project("json_array(*columns(*))").to_arrow_table().column(0)


def _write_shards(db: DuckDBPyConnection, site: OutputFolder, name: str, query: str) -> dict[str, str]:
    selected = db.sql(query)
    columns = [column for column in selected.columns if column != "shard"]
    shards, rows = selected.project("shard, json_array(*columns(* exclude (shard)))").to_arrow_table().columns
    editions, start = {}, 0
    for shard, count in Counter(shards.to_pylist()).items():  # the rows of a shard follow each other
        editions[f"{name}-{shard}"] = _write_script(site, f"{name}-{shard}", columns, rows.slice(start, count))
        start += count
    return editions


def _write_script(site: OutputFolder, name: str, columns: list[str], rows: pa.ChunkedArray) -> str:
    lines = b",\n".join(rows.cast(pa.large_binary()).to_pylist())
    edition = edition_of(orjson.dumps(columns) + lines)
    heading = orjson.dumps({"name": name, "edition": edition, "columns": columns})
    site.write(f"data/{name}.js", b"receive(%b, [\n%b\n]);\n" % (heading, lines))
    return edition
