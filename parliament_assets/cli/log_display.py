"""Shows the package's log on stderr: with progress bars on a terminal, as plain lines elsewhere."""

import logging
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from parliament_assets.cli.output import note
from parliament_assets.progress import ProgressUpdate

if TYPE_CHECKING:
    from rich.progress import Progress


class Lines(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        if record.levelno >= logging.INFO:
            note(f"{time.strftime('%H:%M:%S')} {_line(record)}")


class LinesAndBars(logging.Handler):
    """One bar at a time. While it shows, rich redirects stderr so that lines appear above it."""

    bar: "Progress | None" = None

    def emit(self, record: logging.LogRecord) -> None:
        if isinstance(update := getattr(record, "update", None), ProgressUpdate):
            self._draw(update)
        elif record.levelno >= logging.INFO:
            note(_line(record))

    def close(self) -> None:
        if self.bar:
            self.bar.stop()
        self.bar = None

    def _draw(self, update: ProgressUpdate) -> None:
        from rich.console import Console
        from rich.progress import MofNCompleteColumn, Progress

        if update.done == update.total:
            return self.close()
        if not self.bar:
            columns = (*Progress.get_default_columns(), MofNCompleteColumn())
            self.bar = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
            self.bar.add_task(update.label)
            self.bar.start()
        return self.bar.update(
            self.bar.task_ids[0], description=update.label, completed=update.done, total=update.total
        )


@contextmanager
def showing_logs() -> Iterator[None]:
    package = logging.getLogger("parliament_assets")
    handler = LinesAndBars() if sys.stderr.isatty() else Lines()
    package.setLevel(logging.DEBUG)
    package.addHandler(handler)
    try:
        yield
    finally:
        package.removeHandler(handler)
        handler.close()


def _line(record: logging.LogRecord) -> str:
    return (
        f"{record.levelname.capitalize()}: {record.getMessage()}"
        if record.levelno >= logging.WARNING
        else record.getMessage()
    )
