"""Runs write to a staging copy of the warehouse, which takes its place in one rename when it is published.

The copy exists for as long as there is unpublished work, so a step that has finished outlives a failure or a kill.
"""

import logging
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import duckdb
from duckdb import DuckDBPyConnection

from parliament_assets.settings import Settings
from parliament_assets.warehouse.compaction import STORAGE_VERSION, compact, is_worth_compacting
from parliament_assets.warehouse.folders import set_aside
from parliament_assets.warehouse.locks import read_when_free, replace_when_free
from parliament_assets.warehouse.migration import BOOKKEEPING, create_tables, follow_declarations
from parliament_assets.warehouse.reading import CONFIG, WarehouseDamaged, attached, read_warehouse, sql_string
from parliament_assets.warehouse.tables import TABLES

log = logging.getLogger(__name__)
Connect = Callable[[Path, dict[str, Any]], AbstractContextManager[DuckDBPyConnection]]
WRITING = CONFIG | {
    "storage_compatibility_version": STORAGE_VERSION,
    "memory_limit": "2GB",  # beyond it DuckDB spills to disk
    "checkpoint_threshold": "1GB",  # publishing makes the one checkpoint that most runs need
}
EDITION = """
    select md5(concat_ws(' ',
        (select list(entry order by entry) from internal.ledger as entry),
        (select list(entry order by entry) from warehouse_info as entry),
        (select list(entry order by entry) from internal.declarations as entry),
        (select list(state) from internal.source_cursor)
    ))"""


class Origin(NamedTuple):
    """The published warehouse that a staging copy was made from."""

    edition: str  # a digest of what we wrote in it; empty if there was none
    file: str  # sizes and times, which also change when a user adds a table of their own


class Staging:
    """The caller holds the run lock. Nothing is copied until `db` is used."""

    def __init__(self, settings: Settings, connect: Connect) -> None:
        self._settings, self._connect = settings, connect
        self._file, self._fresh = settings.staging, Path(f"{settings.staging}.new")
        self._open, self._origin = ExitStack(), Origin("", "")
        self.published: DuckDBPyConnection | None = None

    @cached_property
    def db(self) -> DuckDBPyConnection:
        staged, self._origin = _origins(self._settings)
        if self._origin.edition and staged != self._origin:
            self._copy_published(keeping_work=bool(staged))
        if self._origin.edition:
            # Keeps other writers out, whose work the rename would drop. Opened last: copying releases a POSIX lock.
            self.published = self._open.enter_context(read_when_free(self._settings))
        db = self._open.enter_context(self._connect(self._file, WRITING))
        self._open.callback(db.close)
        db.execute("set enable_progress_bar = false")
        (follow_declarations if staged or self._origin.edition else create_tables)(db)
        db.execute("create or replace table internal.origin as select $1 as edition, $2 as file", self._origin)
        return db

    @property
    def has_changes(self) -> bool:
        return _edition(self.db) != self._origin.edition

    def publish(self, last_check: Callable[[], None]) -> None:
        """`last_check` can still stop it, by raising, after the slow work is done."""
        self.db.execute("checkpoint")
        file = self._file
        if is_worth_compacting(self.db, file):
            _remove(self._fresh)
            compact(self.db, file := self._fresh)
            shutil.copymode(self._file, file)
        self._close()
        with file.open("r+b") as handle:
            os.fsync(handle.fileno())
        last_check()
        _log_of(self._settings.warehouse.resolve()).unlink(missing_ok=True)
        replace_when_free(file, self._settings)
        _remove(self._file)

    def close(self) -> None:
        """A copy in which nothing has changed is removed."""
        is_idle = False
        with suppress(duckdb.Error):  # a failure that is reported already can leave the connection unusable
            is_idle = "db" in vars(self) and not self.has_changes
        self._close()
        _remove(self._fresh)
        if is_idle:
            _remove(self._file)

    def set_aside(self) -> None:
        self._close()
        if self._file.exists():
            set_aside(self._file, "Its work is done again.")

    def _close(self) -> None:
        vars(self).pop("db", None)
        self.published = None
        self._open.close()

    def _copy_published(self, *, keeping_work: bool) -> None:
        published = self._settings.warehouse.resolve()
        _remove(self._fresh)
        with read_when_free(self._settings):
            shutil.copy(published, self._fresh)
            if _log_of(published).exists():  # of a user's program that ended without closing
                shutil.copy(_log_of(published), _log_of(self._fresh))
        if keeping_work:
            _carry_over(self._file, self._fresh)
        elif _log_of(self._fresh).exists():
            duckdb.connect(self._fresh, config=WRITING).close()
        _log_of(self._file).unlink(missing_ok=True)
        self._fresh.replace(self._file)


@contextmanager
def read_latest(settings: Settings) -> Iterator[DuckDBPyConnection]:
    """What the next run would start from, for a caller who holds the run lock. No warehouse is an empty one."""
    staged, published = _origins(settings)
    if staged or published.edition:
        with read_warehouse(settings.staging) if staged else read_when_free(settings) as db:
            yield db
    else:
        with duckdb.connect(config=CONFIG) as db:
            create_tables(db)
            yield db


def discard_staging(settings: Settings) -> None:
    _remove(settings.staging)


def _origins(settings: Settings) -> tuple[Origin | None, Origin]:
    """That of the staged work, and the warehouse as it is now. Work that cannot be published any more is removed."""
    now = Origin("", "")
    if settings.warehouse.exists():
        files = [file for file in (settings.warehouse, _log_of(settings.warehouse.resolve())) if file.exists()]
        with read_when_free(settings) as db:
            now = Origin(_edition(db), repr([(file.stat().st_size, file.stat().st_mtime_ns) for file in files]))
    staged = _staged_origin(settings.staging)
    if staged and staged.edition == now.edition:
        return staged, now
    if staged:
        log.info("The warehouse was replaced or removed, so the work that awaited publishing is dropped.")
    discard_staging(settings)
    return None, now


def _staged_origin(file: Path) -> Origin | None:
    """None for a copy that was cut short before its first step."""
    if file.exists():
        try:
            with attached(file) as db, suppress(duckdb.CatalogException):
                return Origin(*db.sql("from internal.origin").fetchall()[0])
        except WarehouseDamaged:
            set_aside(file, "Its work is done again.")
    return None


def _carry_over(staged: Path, copy: Path) -> None:
    """Our tables, into a newer copy of the warehouse that has the user's own changes."""
    with duckdb.connect(config=WRITING) as db:
        for alias, file in (("staged", staged), ("fresh", copy)):
            db.execute(f"attach {sql_string(str(file))} as {alias}; use {alias}")
            follow_declarations(db)
        for name in (*BOOKKEEPING, *(table.stored_name for table in TABLES.values())):
            db.execute(f"delete from {name}; insert into {name} from staged.{name}")
        db.execute("create or replace table internal.origin as from staged.internal.origin")
        db.execute("checkpoint staged; checkpoint fresh")


def _edition(db: DuckDBPyConnection) -> str:
    return str(db.sql(EDITION).fetchall()[0][0])


def _log_of(database: Path) -> Path:
    return Path(f"{database}.wal")


def _remove(database: Path) -> None:
    for file in (database, _log_of(database)):
        if file.exists():  # on a read-only disk, even a missing file cannot be removed
            file.unlink()
