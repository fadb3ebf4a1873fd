"""Writes the site's data. Each select under `queries/` becomes a script, since a page on disk may not fetch.

Motions and parties are numbered first, and the other selects refer to them by number. A select in `by_motion` has
one row per motion in that order, and is cut into shards, so that a page loads only the motions that it shows.
One in `sharded` is cut by its column `shard`.
"""

from collections import Counter
from collections.abc import Iterator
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
    with word_tables(db), _numbered(db), guide_table(db, guide_ids):
        for name, query in WHOLE.items():
            editions[name] = _write_script(site, name, *_json_rows(db, query))
        for name, query in BY_MOTION.items():
            columns, rows = _json_rows(db, query)
            for shard, start in enumerate(range(0, len(rows), SHARD_ROWS)):
                part = f"{name}-{shard}"
                editions[part] = _write_script(site, part, columns, rows.slice(start, SHARD_ROWS))
        for name, query in SHARDED.items():
            editions |= _write_shards(db, site, name, query)
        write_feeds(db, site, site_url)
    return editions


def edition_of(content: bytes) -> str:
    return f"{crc32(content):08x}"


@contextmanager
def _numbered(db: DuckDBPyConnection) -> Iterator[None]:
    findings = findings_tables(db)
    try:
        for name, rows in findings.items():
            db.register(name, rows)
        for name, query in (COMMAND_SELECTS | NUMBERING).items():
            db.register(name, db.sql(query).to_arrow_table())
        db.register("relative_sides", relative_sides(db))
        rules = {"rules": RULES, "parties": parties_by_words(db)}
        db.register("search_rules", pa.table({name: [orjson.dumps(value).decode()] for name, value in rules.items()}))
        yield
    finally:
        for name in (*COMMAND_SELECTS, *NUMBERING, *findings, "relative_sides", "search_rules"):
            db.unregister(name)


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
