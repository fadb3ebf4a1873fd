"""A run works on a copy of the warehouse, which then takes its place in one rename.

So readers and runs never wait for each other, and a run that fails or is killed leaves every table as it was.
"""

import logging
import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import duckdb
import psutil
import tenacity

from parliament_assets.settings import Settings
from parliament_assets.warehouse.locks import read_when_free, run_lock
from parliament_assets.warehouse.migration import create_tables, follow_declarations
from parliament_assets.warehouse.reading import CONFIG, WarehouseHeld, sql_string

log = logging.getLogger(__name__)
# DuckDB 1.4 can open this version. A draft that is cut short is thrown away, so it needs no write-ahead log.
ATTACH = "attach {} as {} (storage_version 'v1.4.0', recovery_mode 'no_wal_writes')"
MEMORY_LIMIT = "2GB"  # beyond it DuckDB spills to disk
MOST_WASTED_SHARE, MOST_WASTED_BYTES = 0.08, 32 << 20


class Draft:
    def __init__(self, settings: Settings, folder: Path, stack: ExitStack) -> None:
        self._settings, self._file = settings, folder / "draft.duckdb"
        self._guard = stack.enter_context(ExitStack())
        if settings.warehouse.exists():
            with read_when_free(settings):
                shutil.copy(settings.warehouse, self._file)
                if _log_of(settings.warehouse).exists():  # of a user's program that ended without closing
                    shutil.copy(_log_of(settings.warehouse), _log_of(self._file))
            # Keeps other writers out, whose work the rename would drop. Opened anew: copying releases a POSIX lock.
            self._guard.enter_context(read_when_free(settings))
        config = CONFIG | {"memory_limit": MEMORY_LIMIT, "temp_directory": str(folder / "spill")}
        self.db = stack.enter_context(duckdb.connect(config=config))
        self.db.execute(f"{ATTACH.format(sql_string(str(self._file)), 'parliament')}; use parliament")
        self.db.execute("set enable_progress_bar = false")
        (follow_declarations if settings.warehouse.exists() else create_tables)(self.db)

    def publish(self) -> None:
        self.db.execute("checkpoint parliament")
        file = self._compacted() if self._is_worth_compacting() else self._file
        self.db.close()
        with file.open("r+b") as handle:
            os.fsync(handle.fileno())
        self._guard.close()
        _log_of(self._settings.warehouse).unlink(missing_ok=True)
        _replace(file, self._settings)

    def _is_worth_compacting(self) -> bool:
        [(free, total, kept_share)] = self.db.sql(
            """select free_blocks * block_size, total_blocks * block_size,
                -- Replaced rows linger too. Those of `motions` stand for the other quarterly tables.
                (select (count(*) + 1) from motions) / (
                    select estimated_size + 1 from duckdb_tables() where table_name = 'motions'
                )
            from pragma_database_size() where database_name = 'parliament'"""
        ).fetchall()
        wasted = total - (total - free) * kept_share
        has_room = shutil.disk_usage(self._file.parent).free > total
        return bool(wasted > max(MOST_WASTED_SHARE * total, MOST_WASTED_BYTES) and has_room)

    def _compacted(self) -> Path:
        """DuckDB reuses the space of replaced rows, but does not give it back."""
        compact = self._file.with_name("compact.duckdb")
        self.db.execute(ATTACH.format(sql_string(str(compact)), "compact"))
        self.db.execute("copy from database parliament to compact; checkpoint compact")
        shutil.copymode(self._file, compact)
        return compact


@contextmanager
def drafting(settings: Settings) -> Iterator[Draft]:
    """A draft that is thrown away unless it is published."""
    folder = settings.data_dir / ".draft"
    with run_lock(settings), ExitStack() as stack:
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        stack.callback(shutil.rmtree, folder, ignore_errors=True)
        yield Draft(settings, folder, stack)


def _log_of(database: Path) -> Path:
    return database.with_name(f"{database.name}.wal")


def _replace(file: Path, settings: Settings) -> None:
    """Windows refuses to replace a file that a reader has open."""

    def held() -> str:
        return f"Another program holds the warehouse: {_holders(settings.warehouse) or 'its name is hidden'}."

    def say_once(state: tenacity.RetryCallState) -> None:
        if state.attempt_number == 3:
            log.warning("%s Waiting up to %.0f s.", held(), settings.lock_seconds)

    try:
        tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(PermissionError),
            stop=tenacity.stop_after_delay(settings.lock_seconds),
            wait=tenacity.wait_fixed(0.2),
            before_sleep=say_once,
        )(file.replace, settings.warehouse)
    except tenacity.RetryError:
        raise WarehouseHeld(f"{held()} Close it and run again.") from None


def _holders(file: Path) -> str:
    return ", ".join(
        f"{process.info['name']} (PID {process.pid})"
        for process in psutil.process_iter(["name", "open_files"])
        if any(Path(opened.path) == file for opened in process.info["open_files"] or ())
    )
