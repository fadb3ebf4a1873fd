"""The fictional chamber as a source of records. A quarter is generated when it is asked for, from the seed alone."""

import zlib
from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache

from parliament_assets.errors import ParliamentError
from parliament_assets.quarters import FIRST_RECORDED, Quarter
from parliament_assets.sources.demo.agenda import Proposal, draw_agenda
from parliament_assets.sources.demo.history import LAST_QUARTER, History
from parliament_assets.sources.demo.members import Roster
from parliament_assets.sources.demo.records import Entity, Records
from parliament_assets.sources.demo.truth import Truth
from parliament_assets.sources.demo.wording import Wording
from parliament_assets.sources.protocol import MissingFile, Record

DEFAULT_MOTIONS, MIN_MOTIONS, MAX_MOTIONS = 3_000, 100, 280_000
DEFAULT_QUARTERS, MAX_QUARTERS = 12, len(FIRST_RECORDED.through(LAST_QUARTER))
QUARTERS_KEPT = 6  # in memory, so that the files of a quarter do not each generate it again


class DemoSource:
    def __init__(self, motions: int = DEFAULT_MOTIONS, seed: int = 0, quarters: int = DEFAULT_QUARTERS) -> None:
        if not MIN_MOTIONS <= motions <= MAX_MOTIONS:
            raise ParliamentError(f"The demo takes {MIN_MOTIONS} to {MAX_MOTIONS:,} motions, not {motions:,}.")
        if not 1 <= quarters <= MAX_QUARTERS:
            raise ParliamentError(f"The demo takes 1 to {MAX_QUARTERS} quarters, not {quarters}.")
        if seed < 0:
            raise ParliamentError(f"The demo's seed must be 0 or more, not {seed}.")
        self._seed = seed
        self._history = History(quarters)
        self._roster = Roster(self._history, seed)
        self._records = Records(edition=zlib.crc32(f"{motions} {seed} {quarters}".encode()))
        # Where each quarter's serial numbers start, and where the last one's end.
        self._starts = [1 + motions * index // quarters for index in range(quarters + 1)]
        self._agenda = lru_cache(QUARTERS_KEPT)(self._draw_agenda)
        self.quarters = self._history.quarters
        self.chamber = self._history.chamber()
        self.truth = Truth(self._history, self._roster, self._records, self._agenda)

    def decisions(self, quarter: Quarter) -> list[Record]:
        if quarter not in self.quarters:
            return []
        seats = self._history.seats(quarter)
        return [self._records.decision(p, Wording(p, self._seed), seats) for p in self._agenda(quarter)]

    def documents(self, case_ids: Sequence[str], quarter: Quarter | None = None) -> dict[str, list[Record]]:
        # Ids sort by quarter, so each quarter is generated once.
        proposals = ((case_id, self._published(Entity.Zaak, case_id)) for case_id in sorted(case_ids))
        return {case_id: [self._records.document(proposal)] if proposal else [] for case_id, proposal in proposals}

    def file(self, entity: str, record_id: str, *, patient: bool = True) -> bytes:
        if not (proposal := self._published(Entity[entity], record_id)):
            raise MissingFile("not in the demo")
        return Wording(proposal, self._seed).xml()

    def seats(self) -> list[Record]:
        return [self._records.seat(number, term) for number, term in enumerate(self._roster.terms())]

    def _draw_agenda(self, quarter: Quarter) -> list[Proposal]:
        index = self.quarters.index(quarter)
        return draw_agenda(self._history, self._roster, quarter, range(*self._starts[index : index + 2]), self._seed)

    def _published(self, entity: Entity, record_id: str) -> Proposal | None:
        """The proposal that a record belongs to, if it has a document."""
        serial = self._records.number(entity, record_id)
        if serial is None or not self._starts[0] <= serial < self._starts[-1]:
            return None
        index = bisect_right(self._starts, serial) - 1
        proposal = self._agenda(self.quarters[index])[serial - self._starts[index]]
        return proposal if proposal.has_document else None
