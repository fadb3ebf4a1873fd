"""Lets one run work at a time, and waits for a program that holds the warehouse."""

import logging
import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psutil
import tenacity
from duckdb import DuckDBPyConnection
from filelock import FileLock, Timeout

from parliament_assets.settings import Settings
from parliament_assets.warehouse.reading import WarehouseHeld, read_warehouse

log = logging.getLogger(__name__)


class Busy(Exception):
    """Another run holds the lock."""


@contextmanager
def run_lock(settings: Settings, *, wait: bool = True) -> Iterator[None]:
    """Re-entrant. The system frees the lock of a process that dies, so a killed run blocks nobody."""
    settings.data_dir.mkdir(parents=True, exist_ok=True)
    lock = FileLock(settings.data_dir / "parliament.lock", is_singleton=True)
    holder = settings.data_dir / "parliament.pid"
    try:
        lock.acquire(blocking=False)
    except Timeout:
        if not wait:
            raise Busy from None
        pid = holder.read_text("ascii", "replace") if holder.exists() else ""
        log.warning("Another run (process %s) is at work; waiting for it to finish.", pid or "?")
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


def replace_when_free(file: Path, settings: Settings) -> None:
    """Put the file in the warehouse's place. Windows refuses that while a reader has it open."""
    warehouse = settings.warehouse.resolve()

    def held() -> str:
        return f"Another program holds the warehouse: {_holders(warehouse) or 'its name is hidden'}."

    def say_once(state: tenacity.RetryCallState) -> None:
        if state.attempt_number == 3:
            log.warning("%s Waiting up to %.0f s.", held(), settings.lock_seconds)

    try:
        tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(PermissionError),
            stop=tenacity.stop_after_delay(settings.lock_seconds),
            wait=tenacity.wait_fixed(0.2),
            before_sleep=say_once,
        )(file.replace, warehouse)
    except tenacity.RetryError:
        raise WarehouseHeld(f"{held()} Close it and run again.") from None


def _holders(file: Path) -> str:
    return ", ".join(
        f"{process.info['name']} (PID {process.pid})"
        for process in psutil.process_iter(["name", "open_files"])
        if any(Path(opened.path) == file for opened in process.info["open_files"] or ())
    )
