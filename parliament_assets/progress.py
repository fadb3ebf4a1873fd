"""Progress of long steps, reported through `logging`. The command line draws it as bars on a terminal."""

import logging
import time
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeVar

log = logging.getLogger(__name__)
Item = TypeVar("Item")
BAR_SECONDS, LINE_SECONDS, LONGEST_LINE_SECONDS = 0.1, 5.0, 60.0


class ProgressUpdate(NamedTuple):
    """Travels on a log record as its `update` attribute."""

    label: str
    done: int
    total: int


def track(items: Iterable[Item], label: str, total: int) -> Iterator[Item]:
    """Yield the items; report often at DEBUG, for bars, and now and then at INFO, for log files."""
    start = last_bar = last_line = time.monotonic()
    for done, item in enumerate(items, 1):
        yield item
        now = time.monotonic()
        if now - last_bar > BAR_SECONDS or done == total:
            # The longer it takes, the fewer lines.
            is_line = now - last_line > max(LINE_SECONDS, min((now - start) / 10, LONGEST_LINE_SECONDS))
            left = f", about {duration((now - start) / done * (total - done))} left" if done < total else ""
            message, update = f"{label}: {done:,} of {total:,}{left}", ProgressUpdate(label, done, total)
            log.log(logging.INFO if is_line else logging.DEBUG, message, extra={"update": update})
            last_bar, last_line = now, now if is_line else last_line


def duration(seconds: float) -> str:
    """In the one unit that suits it."""
    if seconds < 90:
        return f"{max(seconds, 1):.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 2 * 3600 else f"{seconds / 3600:.1f} hours"
