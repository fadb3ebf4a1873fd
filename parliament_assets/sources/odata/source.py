"""The Tweede Kamer's API as a source of records."""

import logging
from collections.abc import Sequence
from datetime import date, timedelta

from parliament_assets.quarters import Quarter, dutch_midnight
from parliament_assets.sources.odata.client import IDS_AT_ONCE, Client
from parliament_assets.sources.odata.failures import ApiError, Outage, Overloaded
from parliament_assets.sources.odata.files import Files
from parliament_assets.sources.odata.nameless import with_party_names
from parliament_assets.sources.odata.shapes import CASE_DOCUMENTS, DECISION, LIVE, SEAT, Shape, ShapeError
from parliament_assets.sources.protocol import Record

log = logging.getLogger(__name__)
VOTED = f"{LIVE} and Stemming/any(vote: vote/{LIVE})"
DECISION_DOCUMENTS = Shape("Besluit", "", many={"Zaak": CASE_DOCUMENTS})


class ODataSource:
    def __init__(self, client: Client) -> None:
        self.client, self._files = client, Files()
        self._lists_by_decision = True

    def decisions(self, quarter: Quarter) -> list[Record]:
        return self._decisions(quarter.first_day, (quarter + 1).first_day)

    def documents(self, case_ids: Sequence[str], quarter: Quarter | None = None) -> dict[str, list[Record]]:
        cases = self._cases_voted_in(quarter) if quarter and len(case_ids) > IDS_AT_ONCE else {}
        cases |= {case["Id"]: case for case in self.client.by_ids(CASE_DOCUMENTS, set(case_ids).difference(cases))}
        return {case_id: cases[case_id]["Document"] for case_id in case_ids if case_id in cases}

    def file(self, entity: str, record_id: str, *, patient: bool = True) -> bytes:
        return self._files.read(self.client.transport, entity, record_id, patient)

    def seats(self) -> list[Record]:
        return with_party_names(self.client, self.client.records(SEAT, LIVE))

    def _decisions(self, start: date, end: date) -> list[Record]:
        """A query that overloads the API shrinks to fortnights, then to days, then to 15 decisions."""
        where = voted_between(start, end)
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

    def _cases_voted_in(self, quarter: Quarter) -> dict[str, Record]:
        """250 a query instead of 15, but four levels deep, where only three are on record: so it may fail, once."""
        if self._lists_by_decision:
            where = voted_between(quarter.first_day, (quarter + 1).first_day)
            try:
                decisions = self.client.endpoint.records(DECISION_DOCUMENTS, {"$filter": where}, can_shrink=True)
                return {case["Id"]: case for decision in decisions for case in decision["Zaak"]}
            except Outage:
                raise
            except (ApiError, ShapeError) as error:
                log.debug("%s Asking for documents by case instead.", error)
                self._lists_by_decision = False
        return {}


def voted_between(start: date, end: date) -> str:
    """The filter for decisions with votes. A bound in UTC would lose the sittings that are dated at Dutch midnight."""
    sitting = "Agendapunt/Activiteit/Datum"
    return f"{VOTED} and {sitting} ge {dutch_midnight(start)} and {sitting} lt {dutch_midnight(end)}"
