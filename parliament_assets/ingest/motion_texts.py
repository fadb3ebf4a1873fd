"""Builds `motion_texts`: the first of a motion's files that can be read, else its subject."""

import logging
from collections.abc import Sequence
from typing import NamedTuple, Self

import pyarrow as pa
from duckdb import DuckDBPyConnection

from parliament_assets.errors import ParliamentError
from parliament_assets.ingest.text_cache import Download, Retry, TextCache
from parliament_assets.ingest.texts.clean import embedded_text
from parliament_assets.ingest.texts.extract import UnreadableDocument, extract
from parliament_assets.parallel import as_they_finish
from parliament_assets.progress import track
from parliament_assets.quarters import Quarter
from parliament_assets.sources.protocol import MissingFile, Source, UnreachableFile
from parliament_assets.warehouse.tables.records import MOTION_TEXTS
from parliament_assets.warehouse.writing import typed_rows

log = logging.getLogger(__name__)
# This many files in a row that fail to answer mean that the source is down, not that they are broken.
OUTAGE = 8


class File(NamedTuple):
    entity: str
    record_id: str
    stamp: str

    @classmethod
    def parse(cls, text: str) -> Self:
        return cls(*text.split("/"))


def build_motion_texts(
    db: DuckDBPyConnection, source: Source, cache: TextCache, quarters: Sequence[Quarter], retry: Retry
) -> pa.Table:
    motions = db.execute(
        """select motion_id, window_id, title, [submitter.name for submitter in submitters], files
        from motions where list_contains($1, window_id) order by date, motion_id""",
        [list(map(str, quarters))],
    ).fetchall()
    choices = [list(map(File.parse, files)) for *_, files in motions]
    _download_first_readable(source, cache, choices, retry)
    rows = []
    for (motion_id, window_id, title, names, _), files in zip(motions, choices, strict=True):
        found = _first_with_text(cache, files)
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
    if failed := sum(row["source"] == "subject" and row["problem"] is not None for row in rows):
        log.warning("%d motions have a file that gave no text; their subject stands in until it does.", failed)
    return typed_rows(MOTION_TEXTS, rows)


def quarters_with_missing_texts(db: DuckDBPyConnection) -> list[Quarter]:
    found = db.sql("select distinct window_id from motion_texts where problem is not null").fetchall()
    return [Quarter.parse(window_id) for (window_id,) in found]


def _first_with_text(cache: TextCache, files: list[File]) -> Download:
    """With the problem of the best file that has one, so that a fallback is bettered later."""
    problem = None
    for file in files:
        download = cache.get(file.record_id) or Download("")
        problem = problem or download.problem
        if download.body:
            return download._replace(problem=problem)
    return Download("", problem=problem)


def _download_first_readable(source: Source, cache: TextCache, choices: list[list[File]], retry: Retry) -> None:
    """In rounds: each motion's best file, then the next for those that still have no text."""
    outage = None
    while choices := [files for files in choices if files]:
        best = {files[0]: cache.get(files[0].record_id) for files in choices}
        due = {file: had for file, had in best.items() if not had or had.is_due(file.stamp, retry)}
        outage = _download(source, cache, due) or outage
        choices = [files[1:] for files in choices if not _first_with_text(cache, files[:1]).body]
    # It fails one run. If it lasts, the votes do not wait for it.
    if outage:
        raise ParliamentError(
            f"The source has stopped serving texts. {outage} If that lasts, the next run does without."
        )


def _download(source: Source, cache: TextCache, due: dict[File, Download | None]) -> str | None:
    """Into the cache. Stops at an outage, and returns its cause unless it was known."""

    def fetch(file: File) -> Download:
        try:
            return Download(file.stamp, *extract(source.file(file.entity, file.record_id)))
        except (MissingFile, UnreadableDocument) as error:
            return Download(file.stamp, problem=str(error), was_unreachable=isinstance(error, UnreachableFile))

    new = {file for file, earlier in due.items() if not (earlier and earlier.was_unreachable)}
    waiting, in_a_row = set(due), 0
    # New files first, so that those which are known to fail do not hide them behind an outage.
    fetched = as_they_finish(fetch, sorted(due, key=lambda file: file not in new))
    for file, download in track(fetched, "Fetching texts", len(due)):
        cache.put(file.record_id, download)
        waiting.remove(file)
        in_a_row = in_a_row + 1 if download.was_unreachable else 0
        if in_a_row == OUTAGE:
            for untried in waiting:
                cache.put(untried.record_id, download._replace(stamp=untried.stamp))
            return download.problem if file in new else None
    return None
