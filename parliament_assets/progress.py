"""Progress of long steps, reported through `logging`. The command line draws it as bars on a terminal."""

import logging
import time
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeVar

log = logging.getLogger(__name__)
Item = TypeVar("Item")
BAR_SECONDS, LINE_SECONDS = 0.1, 5.0


class ProgressUpdate(NamedTuple):
    """Travels on a log record as its `update` attribute."""

    label: str
    done: int
    total: int


def track(items: Iterable[Item], label: str, total: int) -> Iterator[Item]:
    """Yield the items; report often at DEBUG, for bars, and now and then at INFO, for log files."""
    last_bar = last_line = time.monotonic()
    for done, item in enumerate(items, 1):
        yield item
        now = time.monotonic()
        if now - last_bar > BAR_SECONDS or done == total:
            level = logging.INFO if now - last_line > LINE_SECONDS else logging.DEBUG
            log.log(level, "%s: %d of %d", label, done, total, extra={"update": ProgressUpdate(label, done, total)})
            last_bar, last_line = now, now if level == logging.INFO else last_line
