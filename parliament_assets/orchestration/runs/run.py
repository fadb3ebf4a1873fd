"""What the steps of one run share: the draft of the warehouse, its ledger, the source, and the options."""

from collections.abc import Sequence
from functools import cached_property

from parliament_assets.ingest.cursors import Cursors
from parliament_assets.ingest.downloads import Downloads
from parliament_assets.orchestration.runs.chambers import chamber_info, chamber_of, demo_source, refuse_mixing
from parliament_assets.orchestration.runs.options import RunOptions
from parliament_assets.quarters import Quarter
from parliament_assets.settings import Settings
from parliament_assets.sources.odata.client import connect
from parliament_assets.sources.odata.source import ODataSource
from parliament_assets.sources.protocol import Source
from parliament_assets.warehouse.draft import Draft
from parliament_assets.warehouse.ledger import Ledger
from parliament_assets.warehouse.reading import read_info
from parliament_assets.warehouse.schema import Table
from parliament_assets.warehouse.tables.records import MOTIONS, MP_METADATA
from parliament_assets.warehouse.writing import write_info


class Run:
    def __init__(self, draft: Draft, settings: Settings, options: RunOptions) -> None:
        self._draft, db = draft, draft.db
        info = read_info(db)
        self._demo = options.demo or info.get("demo")
        refuse_mixing(settings, info, self._demo)
        write_info(db, chamber_info(self._demo))
        self.db, self.options, self.settings = db, options, settings.remembering(info)
        self.chamber = chamber_of(read_info(db))
        self.ledger = Ledger(db, self.settings, self.chamber)
        self.downloads, self.cursors = Downloads(settings.cache_dir), Cursors(db, settings.cache_dir)
        self.has_failed = False
        self.is_spoiled = False  # by a failure after which nothing of the run is kept

    @cached_property
    def source(self) -> Source:
        if self._demo:
            return demo_source(self._demo)
        return ODataSource(connect(self.settings.api_url, self.settings.retry_seconds))

    def quarters_due(self, tables: Sequence[Table], selected: Sequence[Quarter]) -> list[Quarter]:
        """Which quarters of these quarterly tables to build, in a run over the selected ones."""
        if self.options.refetch is None:
            return list(selected)
        stale = {quarter for table in tables for quarter in self.ledger.stale_quarters(table)}
        due = sorted(stale.union(map(Quarter.parse, self.options.refetch)))
        is_chain = any(table.name in table.inputs for table in tables)
        return due[0].through(self.ledger.built()[-1]) if due and is_chain else due

    def is_due(self, tables: Sequence[Table]) -> bool:
        """Whether to build these tables that have no quarters."""
        is_asked = self.options.refetch != [] or (self.options.reload_seats and MP_METADATA in tables)
        return is_asked or any(map(self.ledger.is_stale, tables))

    def publish(self) -> None:
        """The changes count as taken in only if all went well, and this run itself has stored what they touch."""
        needed = {MOTIONS.name: self.options.refetch, MP_METADATA.name: self.options.reload_seats}
        is_taken_in = all(name in self.ledger.recorded for name, is_needed in needed.items() if is_needed)
        if is_taken_in and not self.has_failed and (cursor := self.cursors.proposed(self.options.cursor_ticket)):
            self.cursors.store(cursor)
        self._draft.publish()
        self.downloads.forget_stored()
