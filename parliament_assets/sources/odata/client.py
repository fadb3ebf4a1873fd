"""Reads records from either version of the API: finding the version, leaving v5 for v4, and asking by id."""

import logging
from collections.abc import Callable, Collection, Iterator
from functools import cache, partial
from typing import Any, TypeVar

from parliament_assets.parallel import as_they_finish
from parliament_assets.sources.odata.endpoint import Endpoint
from parliament_assets.sources.odata.failures import ApiError, NoConnection, Overloaded, TransientError
from parliament_assets.sources.odata.shapes import SAMPLED, Shape, ShapeError, Version
from parliament_assets.sources.odata.transport import Transport
from parliament_assets.sources.protocol import Record

log = logging.getLogger(__name__)
Result = TypeVar("Result")
V5_URL = "https://gegevensmagazijn.tweedekamer.nl/OData/v5"
V4_URL = "https://gegevensmagazijn.tweedekamer.nl/OData/v4/2.0"
NO_RECORD = "Id eq 00000000-0000-0000-0000-000000000000"
IDS_AT_ONCE = 15  # a filter may have 100 nodes


class Client:
    def __init__(self, transport: Transport, version: Version, older: Callable[[], Endpoint] | None = None) -> None:
        """From the first query that fails here and that the `older` version answers, that one is used."""
        self.endpoint, self._older = Endpoint(transport, version), older and cache(older)

    @property
    def transport(self) -> Transport:
        return self.endpoint.transport

    @property
    def version(self) -> Version:
        return self.endpoint.version

    def page(self, shape: Shape, options: dict[str, str]) -> dict[str, Any]:
        """One answer as the API gives it."""
        return self._ask(lambda endpoint: endpoint.page(shape, options))

    def records(self, shape: Shape, where: str, *, can_shrink: bool = False, top: int = 0) -> list[Record]:
        """All that match, or the first by Id. A `$top` is no page size: it removes the link to the next page."""
        options = {"$filter": where} | ({"$orderby": "Id", "$top": str(top)} if top else {})
        return self._ask(lambda endpoint: endpoint.records(shape, options, can_shrink))

    def by_ids(self, shape: Shape, ids: Collection[str]) -> Iterator[Record]:
        """Those that exist, tombstones included."""
        ordered = sorted(ids)
        filters = [
            " or ".join(f"Id eq {record_id}" for record_id in ordered[start : start + IDS_AT_ONCE])
            for start in range(0, len(ordered), IDS_AT_ONCE)
        ]
        for _, records in as_they_finish(partial(self.records, shape), filters):
            yield from records

    def _ask(self, query: Callable[[Endpoint], Result]) -> Result:
        endpoint = self.endpoint
        try:
            return query(endpoint)
        except (ApiError, ShapeError) as error:
            if not self._older or endpoint.version == "v4" or isinstance(error, Overloaded):
                raise
            try:
                result = query(older := self._older())
            except (ApiError, ShapeError):
                raise error from None
            if self.endpoint is endpoint:
                log.warning("%s Going on with the API's older version.", error)
                older.transport.patience.is_patient = endpoint.transport.patience.is_patient
                self.endpoint = older
            return result


def connect(api_url: str | None, retry_seconds: float, *, patient: bool = True) -> Client:
    """A client for the given URL; without one, for the Kamer's v5, or its v4 if v5 is gone or unreadable.

    A patient one waits out some minutes of outage. Any other gives up within seconds.
    """
    if api_url:
        return _in_its_version(Transport(api_url, retry_seconds, patient=patient))

    def newer(patient: bool) -> Client:
        client = Client(Transport(V5_URL, retry_seconds, patient=patient), "v5", lambda: older(False).endpoint)
        for shape in SAMPLED:  # the API refuses a field or relation that it does not have
            client.endpoint.records(shape, {"$top": "1"})
        return client

    def older(patient: bool) -> Client:
        return _in_its_version(Transport(V4_URL, retry_seconds, patient=patient), ("v4",))

    errors = {}
    for version in (newer, older):  # neither is waited for while the other may answer
        try:
            client = version(False)
        except (ApiError, ShapeError) as error:
            errors[version] = error
        else:
            client.transport.patience.is_patient = patient
            return client
    for version, failure in errors.items():
        if patient and isinstance(failure, TransientError) and not isinstance(failure, NoConnection):
            return version(True)
    raise ApiError(f"{errors[newer]} Its older version is no help: {errors[older]}")


def _in_its_version(transport: Transport, versions: tuple[Version, ...] = ("v5", "v4")) -> Client:
    """The versions name a vote's fields differently, and each refuses the other's names."""
    for version in versions:
        try:
            (client := Client(transport, version)).records(Shape("Stemming", "ActorNaam ActorFractie"), NO_RECORD)
        except ApiError as error:
            if error.status != 400:
                raise
            refusal = error
        else:
            return client
    raise ShapeError(f"The API has changed shape: it takes neither v4's nor v5's field names. {refusal}")
