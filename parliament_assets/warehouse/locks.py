"""Makes runs take turns, and waits for a program that holds the warehouse."""

import logging
import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from duckdb import DuckDBPyConnection
from filelock import FileLock, Timeout

from parliament_assets.settings import Settings
from parliament_assets.warehouse.reading import WarehouseHeld, read_warehouse

log = logging.getLogger(__name__)


class Busy(Exception):
    """Another run has its turn."""


@contextmanager
def run_lock(settings: Settings, *, wait: bool = True) -> Iterator[None]:
    """Re-entrant. The system frees the lock of a process that dies, so a killed run blocks nobody."""
    settings.data_dir.mkdir(parents=True, exist_ok=True)
    lock, holder = FileLock(settings.data_dir / "run.lock", is_singleton=True), settings.data_dir / "run.pid"
    try:
        lock.acquire(blocking=False)
    except Timeout:
        if not wait:
            raise Busy from None
        holder.touch()
        log.warning("Another run (process %s) is at work; waiting for it to finish.", holder.read_text("utf-8") or "?")
        lock.acquire()
    try:
        holder.write_text(str(os.getpid()), "utf-8")
        yield
    finally:
        lock.release()


@contextmanager
def read_when_free(settings: Settings) -> Iterator[DuckDBPyConnection]:
    deadline, has_said = time.monotonic() + settings.lock_seconds, False
    with ExitStack() as stack:
        while True:
            try:
                db = stack.enter_context(read_warehouse(settings.warehouse))
                break
            except WarehouseHeld as held:
                if time.monotonic() >= deadline:
                    raise WarehouseHeld(f"{held} Close it, or open the file read-only.") from None
                if not has_said:
                    log.warning("%s Waiting up to %.0f s.", held, settings.lock_seconds)
                    has_said = True
                time.sleep(0.2)
        yield db
