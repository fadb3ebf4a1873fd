"""The Tweede Kamer's API as a source of records."""

import logging
from collections.abc import Sequence
from datetime import date, timedelta

from parliament_assets.quarters import Quarter, dutch_midnight
from parliament_assets.sources.odata.client import Client
from parliament_assets.sources.odata.nameless import with_party_names
from parliament_assets.sources.odata.shapes import CASE_DOCUMENTS, DECISION, LIVE, SEAT, Shape
from parliament_assets.sources.odata.transport import ApiError, Overloaded, TooLarge, TransientError
from parliament_assets.sources.protocol import MAX_DOCUMENT_BYTES, MissingFile, Record, UnreachableFile

log = logging.getLogger(__name__)
VOTED = f"{LIVE} and Stemming/any(vote: vote/{LIVE})"


class ODataSource:
    def __init__(self, client: Client) -> None:
        self.client = client

    def decisions(self, quarter: Quarter) -> list[Record]:
        return self._decisions(quarter.first_day, (quarter + 1).first_day)

    def documents(self, case_ids: Sequence[str]) -> dict[str, list[Record]]:
        return {case["Id"]: case["Document"] for case in self.client.by_ids(CASE_DOCUMENTS, case_ids)}

    def file(self, entity: str, record_id: str) -> bytes:
        transport = self.client.transport
        try:
            return transport.get(f"{transport.base_url}/{entity}({record_id})/resource", bytes, MAX_DOCUMENT_BYTES)
        except TooLarge:
            raise MissingFile(f"larger than {MAX_DOCUMENT_BYTES / 1e6:.0f} MB") from None
        except TransientError as error:
            raise UnreachableFile(str(error)) from None
        except ApiError as error:
            raise MissingFile(f"the API answered {error.status}" if error.status else str(error)) from None

    def seats(self) -> list[Record]:
        return with_party_names(self.client, self.client.records(SEAT, LIVE))

    def _decisions(self, start: date, end: date) -> list[Record]:
        """A query that overloads the API shrinks to fortnights, then to days, then to 15 decisions."""
        # A bound in UTC would lose the sittings that are dated at Dutch midnight.
        sitting = "Agendapunt/Activiteit/Datum"
        where = f"{VOTED} and {sitting} ge {dutch_midnight(start)} and {sitting} lt {dutch_midnight(end)}"
        try:
            return self.client.records(DECISION, where, can_shrink=True)
        except Overloaded as error:
            log.debug("%s Asking for less than %s to %s at once.", error, start, end)
        days = (end - start).days
        if days == 1:
            ids = [decision["Id"] for decision in self.client.records(Shape("Besluit", ""), where)]
            return list(self.client.by_ids(DECISION, ids))
        step = timedelta(days=14 if days > 14 else 1)
        starts = [start + timedelta(days=offset) for offset in range(0, days, step.days)]
        return [decision for first in starts for decision in self._decisions(first, min(first + step, end))]
