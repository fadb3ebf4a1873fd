"""Builds `motion_texts` from the cache alone: the first of a motion's files that gave a text, else its subject."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import pyarrow as pa
from duckdb import DuckDBPyConnection

from parliament_assets.ingest.text_cache import Download, TextCache
from parliament_assets.ingest.texts.clean import embedded_text
from parliament_assets.ingest.texts.repairs import repaired
from parliament_assets.quarters import Quarter
from parliament_assets.warehouse.tables.records import MOTION_TEXTS
from parliament_assets.warehouse.writing import typed_rows

PENDING = "not downloaded yet"


class File(NamedTuple):
    entity: str
    record_id: str
    stamp: str

    @classmethod
    def parse(cls, text: str) -> Self:
        return cls(*text.split("/"))


def build_motion_texts(db: DuckDBPyConnection, cache: TextCache, quarters: Sequence[Quarter]) -> pa.Table:
    """It sends no request. A motion whose file is still to come has PENDING as its problem."""
    motions = db.execute(
        """select motion_id, window_id, title, [submitter.name for submitter in submitters], files
        from motions where list_contains($1, window_id) order by date, motion_id""",
        [list(map(str, quarters))],
    ).fetchall()
    rows = []
    for motion_id, window_id, title, names, files in motions:
        found = _first_with_text(cache, list(map(File.parse, files)))
        rows.append(
            {
                "motion_id": motion_id,
                "window_id": window_id,
                "text": embedded_text(title, found.body, list(filter(None, names or ()))),
                "source": found.source or "subject",
                "body": found.body,
                "problem": found.problem,
            }
        )
    return typed_rows(MOTION_TEXTS, rows)


def quarters_with_missing_texts(db: DuckDBPyConnection) -> list[Quarter]:
    """Those with a file that failed, or that is still to come."""
    found = db.sql("select distinct window_id from motion_texts where problem is not null").fetchall()
    return [Quarter.parse(window_id) for (window_id,) in found]


def _first_with_text(cache: TextCache, files: list[File]) -> Download:
    """With the problem of the best file that has one, so that a fallback is bettered later."""
    problem = None
    for file in files:
        download = cache.get(file.record_id) or Download("")
        problem = PENDING if download.stamp < file.stamp else problem or download.problem
        if download.body:
            return download._replace(body=repaired(download.source, download.body), problem=problem)
    return Download("", problem=problem)
