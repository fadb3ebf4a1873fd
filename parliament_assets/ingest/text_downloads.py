"""Downloads the files of motions into the text cache, the newest first."""

import logging
import threading
from collections import Counter
from collections.abc import Callable, Generator, Sequence
from contextlib import closing, suppress
from functools import partial
from itertools import groupby
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from parliament_assets.errors import ParliamentError
from parliament_assets.ingest.motion_texts import File
from parliament_assets.ingest.text_cache import Download, Retry, TextCache
from parliament_assets.ingest.texts.extract import UnreadableDocument, extract
from parliament_assets.parallel import Stopped, as_they_finish
from parliament_assets.progress import track
from parliament_assets.quarters import Quarter
from parliament_assets.sources.protocol import FilesUnavailable, MissingFile, Source, UnreachableFile

log = logging.getLogger(__name__)
# This many files in a row that are refused mean that the source serves none, not that they are broken.
MOST_REFUSED = 8


class Choice(NamedTuple):
    """One of a motion's files, and what the cache holds of it."""

    file: File
    is_due: bool
    has_text: bool
    was_unreachable: bool


class DueText(NamedTuple):
    """A text for which a file must be asked. It can belong to several votes."""

    choices: list[Choice]  # the best first
    is_known_to_fail: bool  # while other texts have come, so that another failure is no news


class Fetched(NamedTuple):
    file: File
    download: Download
    is_outage: bool = False


def due_texts(db: DuckDBPyConnection, cache: TextCache, quarters: Sequence[Quarter], retry: Retry) -> list[DueText]:
    """What `download_texts` has to ask for these quarters of `motions`, in its order. It sends no request."""
    motions = db.execute(
        """select files from motions where list_contains($1, window_id) and len(files) > 0
        group by files order by max(date) desc, files""",
        [list(map(str, quarters))],
    ).fetchall()
    texts = [_choices(cache, list(map(File.parse, files)), retry) for (files,) in motions]
    has_any = any(choices[-1].has_text for choices in texts)
    due = [
        DueText(choices, has_any and _was_unreachable(choices))
        for choices in texts
        if any(choice.is_due for choice in choices)
    ]
    # Those that failed before come last, so that they never keep the others from being asked for.
    return sorted(due, key=lambda text: _was_unreachable(text.choices))


def download_texts(
    source: Source,
    cache: TextCache,
    due: Sequence[DueText],
    stop: threading.Event | None = None,
    on_text: Callable[[DueText], None] = lambda _: None,
) -> None:
    """Stores each text as it arrives, and then tells `on_text`. Needs no warehouse.

    In a thread of its own, open the cache there, and set `stop` to make it return within a moment.
    Raises `ParliamentError` if the source serves no files.
    """
    problems: Counter[str | None] = Counter()
    refused: list[DueText] = []  # once for each of its files, since the last file that came
    results = _attempts(source, due, stop)
    with closing(results), suppress(Stopped):
        for text, attempts in track(results, "Fetching texts", len(due)):
            for fetched in attempts:
                cache.put(fetched.file.record_id, fetched.download)
                if fetched.download.was_unreachable:
                    refused.append(text)
                    cause = fetched.download.problem
                elif fetched.download.body:
                    refused.clear()
            if len(refused) >= MOST_REFUSED or attempts[-1].is_outage:
                if all(failed.is_known_to_fail for failed in refused):
                    log.warning("Files that failed before still do. %s", cause)
                    return
                raise ParliamentError(
                    f"The source serves no texts. {cause} Motions without one are compared by "
                    "their subject. Run the command again later: it resumes with the texts that are left."
                )
            if not attempts[-1].download.body and not any(choice.has_text for choice in text.choices):
                problems[attempts[0].download.problem] += 1
            on_text(text)
    if problems:
        [(problem, _)] = problems.most_common(1)
        log.warning(
            "No file gave a text for %d of the motions, so their subject stands in. The commonest cause: %s.",
            *(problems.total(), str(problem).rstrip(".")),
        )


def _attempts(
    source: Source, due: Sequence[DueText], stop: threading.Event | None
) -> Generator[tuple[DueText, list[Fetched]]]:
    """Those known to fail begin once the others are in, or giving up on them would drop one that is on its way."""
    for _, texts in groupby(due, lambda text: text.is_known_to_fail):
        yield from as_they_finish(partial(_first_readable, source), texts, stop)


def _choices(cache: TextCache, files: list[File], retry: Retry) -> list[Choice]:
    """Up to the first that has given a text."""
    choices = []
    for file in files:
        had = cache.get(file.record_id)
        is_due = not had or had.is_due(file.stamp, retry)
        choices.append(Choice(file, is_due, bool(had and had.body), bool(had and had.was_unreachable)))
        if choices[-1].has_text:
            break
    return choices


def _was_unreachable(choices: list[Choice]) -> bool:
    return next(choice.was_unreachable for choice in choices if choice.is_due)


def _first_readable(source: Source, text: DueText) -> list[Fetched]:
    attempts = []
    for choice in (choice for choice in text.choices if choice.is_due):
        attempts.append(fetched := _fetch(source, choice))
        if fetched.download.body or fetched.is_outage:
            break
    return attempts


def _fetch(source: Source, choice: Choice) -> Fetched:
    entity, record_id, stamp = choice.file
    try:
        extracted = extract(source.file(entity, record_id, patient=not choice.was_unreachable))
    except (MissingFile, UnreadableDocument) as error:
        download = Download(stamp, problem=str(error), was_unreachable=isinstance(error, UnreachableFile))
        return Fetched(choice.file, download, isinstance(error, FilesUnavailable))
    return Fetched(choice.file, Download(stamp, *extracted))
