"""Texts take far longer to fetch than votes, so a run stores those that it has and leaves the rest to the next."""

import logging
import threading
import time
from collections.abc import Sequence
from concurrent.futures import Future, wait

import pyarrow as pa

from parliament_assets.ingest.motion_texts import build_motion_texts
from parliament_assets.ingest.text_cache import open_text_cache
from parliament_assets.ingest.text_downloads import DueText, download_texts, due_texts
from parliament_assets.orchestration.runs.run import Run
from parliament_assets.parallel import POLL_SECONDS
from parliament_assets.quarters import Quarter
from parliament_assets.warehouse.reading import TEXTS_TO_COME, read_info
from parliament_assets.warehouse.tables.similarity import TEXT_CALIBRATION, TEXT_MODEL
from parliament_assets.warehouse.writing import write_info

log = logging.getLogger(__name__)
SHORTEST_WAIT, LONGEST_WAIT = 30.0, 300.0  # in seconds, before what has come is published


def take_in_texts(run: Run, quarters: Sequence[Quarter]) -> pa.Table:
    with open_text_cache(run.settings.cache_dir, run.settings.warehouse) as cache:
        due = due_texts(run.db, cache, quarters, run.options.retry_texts)
        if due and run.options.fetch_texts == "none":
            log.info("The votes come first; %s texts follow.", f"{len(due):,}")
        if due and (run.options.fetch_texts == "none" or not _download(run, due)):
            write_info(run.db, {TEXTS_TO_COME: "true"})
        elif TEXTS_TO_COME in read_info(run.db) and run.options.refetch is not None:
            write_info(run.db, {TEXTS_TO_COME: None})
            for fitted in (TEXT_MODEL, TEXT_CALIBRATION):  # on titles, mostly
                run.ledger.invalidate(fitted, [], from_scratch=True)
        return build_motion_texts(run.db, cache, quarters)


def _download(run: Run, due: list[DueText]) -> bool:
    """Whether all have come. If not, they go on coming while the run builds and publishes."""
    source, stop, outcome = run.source, threading.Event(), Future[None]()
    done: list[DueText] = []

    def work() -> None:
        try:
            with open_text_cache(run.settings.cache_dir, run.settings.warehouse) as cache:
                download_texts(source, cache, due, stop, done.append)
            outcome.set_result(None)
        except BaseException as error:
            outcome.set_exception(error)

    (thread := threading.Thread(target=work, daemon=True)).start()
    run.at_end.callback(thread.join, 10 * POLL_SECONDS)
    run.at_end.callback(stop.set)
    start = time.monotonic()
    while not wait([outcome], POLL_SECONDS).done:
        seconds = time.monotonic() - start
        if run.options.fetch_texts == "some" and is_time_to_publish(seconds, len(done), len(due) - len(done)):
            return False
    outcome.result()
    return True


def is_time_to_publish(seconds: float, count_done: int, count_left: int) -> bool:
    """Seldom while much is left, and not if the rest is about to come."""
    seconds_left = seconds * count_left / count_done if count_done else 0
    return seconds_left > SHORTEST_WAIT and seconds >= min(max(seconds_left / 3, SHORTEST_WAIT), LONGEST_WAIT)
