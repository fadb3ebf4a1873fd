"""What the steps of one run share: the staging copy, its ledger, the source, and the options."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, datetime
from functools import cached_property
from typing import NamedTuple

import duckdb
from duckdb import DuckDBPyConnection

from parliament_assets import __version__
from parliament_assets.chamber.model import Chamber
from parliament_assets.ingest.cursors import Cursors
from parliament_assets.ingest.downloads import Downloads
from parliament_assets.orchestration.runs.chambers import chamber_info, chamber_of, demo_source, refuse_mixing
from parliament_assets.orchestration.runs.options import RunOptions
from parliament_assets.quarters import Quarter
from parliament_assets.settings import Settings
from parliament_assets.sources.odata.client import connect
from parliament_assets.sources.odata.source import ODataSource
from parliament_assets.sources.protocol import Source
from parliament_assets.warehouse.ledger import Ledger
from parliament_assets.warehouse.reading import read_info
from parliament_assets.warehouse.schema import Table
from parliament_assets.warehouse.staging import Staging
from parliament_assets.warehouse.tables import TABLES
from parliament_assets.warehouse.tables.records import MOTIONS, MP_METADATA
from parliament_assets.warehouse.writing import Rows, replace_rows, write_info


class Built(NamedTuple):
    """New rows by table, for these quarters. A table that is left out keeps its rows."""

    rows: Mapping[str, Rows]
    quarters: Sequence[Quarter]


class Run:
    def __init__(self, staging: Staging, settings: Settings, options: RunOptions, at_end: ExitStack) -> None:
        self.staging, self.options, self.given_settings = staging, options, settings
        self.at_end = at_end  # for what must stop before the run gives up its lock
        self.stored: set[str] = set()  # the tables that this run has built
        self.audited: set[tuple[str, str]] = set()  # table and name of the blocking checks that they have passed

    @property
    def db(self) -> DuckDBPyConnection:
        return self.staging.db

    @cached_property
    def settings(self) -> Settings:
        """Stored before any other work, so that a choice holds even if this run fails."""
        info = read_info(self.db)
        demo = self.options.demo or info.get("demo")
        refuse_mixing(self.given_settings, info, demo)
        settings = self.given_settings.remembering(info)
        settings.trust_endpoint()
        write_info(self.db, {**chamber_info(demo), **settings.to_remember(), "release": __version__})
        return settings

    @cached_property
    def chamber(self) -> Chamber:
        return chamber_of(self._info)

    @cached_property
    def ledger(self) -> Ledger:
        return Ledger(self.db, self.settings, self.chamber)

    @cached_property
    def downloads(self) -> Downloads:
        return Downloads(self.settings.cache_dir, self.ledger.recipe(MOTIONS))

    @property
    def cursors(self) -> Cursors:
        return Cursors(self.db, self.settings.cache_dir)

    @cached_property
    def source(self) -> Source:
        if demo := self._info.get("demo"):
            return demo_source(demo)
        return ODataSource(connect(self.settings.api_url, self.settings.retry_seconds))

    @property
    def is_forced(self) -> bool:
        return self.options.force or self.options.refetch is None

    def is_to_fetch(self, table: Table) -> bool:
        """Whether the options ask for it from the source, and this run has not stored it yet."""
        asked = {MOTIONS: bool(self.options.refetch), MP_METADATA: self.options.reload_seats}
        return asked.get(table, False) and table.name not in self.stored

    @contextmanager
    def building(self, tables: Sequence[Table]) -> Iterator[None]:
        """Opens the transaction that `store` commits. Rows that a builder must not go by are gone in it."""
        is_from_scratch = any(map(self.ledger.is_from_scratch, tables))
        self.db.begin()
        with self._rolling_back():
            for table in tables if is_from_scratch and not tables[0].is_quarterly else ():
                self.db.execute(f"delete from {table.stored_name}")
            yield

    def store(self, tables: Sequence[Table], built: Built) -> None:
        """Their rows and ledger entries, all or none."""
        with self._rolling_back():
            before = [dict(self.ledger.entries(table)) for table in tables]
            for table in tables:
                if table.name in built.rows:
                    replace_rows(self.db, table, built.rows[table.name], built.quarters)
                self.ledger.record(table, built.quarters, is_rewritten=table.name in built.rows)
            if self.is_forced or before != list(map(self.ledger.entries, tables)):
                write_info(self.db, {"built_at": datetime.now(UTC).isoformat()})
            self.db.commit()
        self.stored.update(table.name for table in tables)
        if MOTIONS in tables or MP_METADATA in tables:
            self._advance_cursor()

    def publish(self, last_check: Callable[[], None]) -> None:
        downloads, built = self.downloads, self.ledger.built()
        if self.staging.has_changes:
            self.staging.publish(last_check)
        downloads.forget_stored(built)  # also what an earlier run has stored, or it would pass for a new reading
        vars(self).pop("ledger")

    @property
    def _info(self) -> dict[str, str]:
        assert self.settings  # which also stores the chamber
        return read_info(self.db)

    def _advance_cursor(self) -> None:
        """A change is taken in once its records are stored: the ledger knows what must follow from them."""
        if any(map(self.is_to_fetch, TABLES.values())):
            return
        has_changes = self.staging.has_changes
        if cursor := self.cursors.proposed(self.options.cursor):
            (self.cursors.store if has_changes else self.cursors.skip_to)(cursor)
        if not has_changes:
            self.downloads.forget_stored()

    @contextmanager
    def _rolling_back(self) -> Iterator[None]:
        try:
            yield
        except BaseException:
            vars(self).pop("ledger", None)
            with suppress(duckdb.Error):  # a commit that fails has ended the transaction itself
                self.db.rollback()
            raise
