"""OData queries in either version of the API: finding the version, paging, and asking by id."""

from collections.abc import Collection, Iterator
from functools import partial
from typing import Any
from urllib.parse import quote, urlencode

import orjson

from parliament_assets.parallel import as_they_finish
from parliament_assets.sources.odata.shapes import SAMPLED, VOTE, Shape, ShapeError, Version
from parliament_assets.sources.odata.transport import ApiError, TransientError, Transport, named
from parliament_assets.sources.protocol import Record

V5_URL = "https://gegevensmagazijn.tweedekamer.nl/OData/v5"
V4_URL = "https://gegevensmagazijn.tweedekamer.nl/OData/v4/2.0"
NO_RECORD = "Id eq 00000000-0000-0000-0000-000000000000"
NEXT_LINK = "@odata.nextLink"
IDS_AT_ONCE = 15  # a filter may have 100 nodes
MAX_PAGE_BYTES = 100_000_000
MAX_PAGES = 10_000  # the largest entity has about 4,000


class Client:
    def __init__(self, transport: Transport, version: Version) -> None:
        self.transport, self.version = transport, version

    def page(self, shape: Shape, options: dict[str, str]) -> dict[str, Any]:
        """One answer as the API gives it."""
        return self._get(self._url(shape, options))

    def records(self, shape: Shape, where: str, *, can_shrink: bool = False) -> list[Record]:
        """All that match. No `$top` is sent, since that would remove the link to the next page."""
        rows = self._follow(self._url(shape, {"$filter": where}), can_shrink)
        return [shape.read(row, self.version) for row in rows]

    def by_ids(self, shape: Shape, ids: Collection[str]) -> Iterator[Record]:
        """Those that exist, tombstones included."""
        ordered = sorted(ids)
        filters = [
            " or ".join(f"Id eq {record_id}" for record_id in ordered[start : start + IDS_AT_ONCE])
            for start in range(0, len(ordered), IDS_AT_ONCE)
        ]
        for _, records in as_they_finish(partial(self.records, shape), filters):
            yield from records

    def check_shapes(self) -> None:
        """Read one record in each shape: the API refuses a field or relation that it does not have."""
        for shape in SAMPLED:
            for row in self.page(shape, {"$top": "1"})["value"]:
                shape.read(row, self.version)

    def _url(self, shape: Shape, options: dict[str, str]) -> str:
        query = urlencode(options | shape.options(self.version), safe="$(),/:;=", quote_via=quote)
        return f"{self.transport.base_url}/{shape.entity}?{query}"

    def _get(self, url: str, can_shrink: bool = False) -> dict[str, Any]:
        body, page = self.transport.get(url, partial(_parse_page, url), MAX_PAGE_BYTES, can_shrink=can_shrink)
        if body.count(NEXT_LINK.encode()) > (NEXT_LINK in page):
            self._complete(page["value"])
        return page

    def _follow(self, url: str, can_shrink: bool = False) -> list[Record]:
        rows: dict[str, Record] = {}
        for _ in range(MAX_PAGES):
            page, count_before = self._get(url, can_shrink), len(rows)
            rows.update((row["Id"], row) for row in page["value"])
            if not page.get(NEXT_LINK):
                return list(rows.values())
            if len(rows) == count_before:
                break
            url = str(page[NEXT_LINK])
        raise ApiError(f"{named(url)} keeps linking to a next page without end.")

    def _complete(self, rows: list[Record]) -> None:
        """Fetch the rest of each expanded list that was cut."""
        for row in rows:
            for name, value in row.items():
                if isinstance(value, list | dict):
                    self._complete(value if isinstance(value, list) else [value])
                if link := row.get(name + NEXT_LINK):
                    value += self._follow(link)


def _parse_page(url: str, body: bytes) -> tuple[bytes, dict[str, Any]]:
    name = named(url)
    try:
        page = orjson.loads(body)
    except orjson.JSONDecodeError:
        what = "HTML" if body.lstrip().startswith(b"<") else "broken JSON"
        raise TransientError(f"{name} answered with {what} instead of records.") from None
    if not isinstance(page, dict) or not isinstance(page.get("value"), list):
        raise TransientError(f"{name} answered with JSON that holds no list of records.")
    if not all(isinstance(row, dict) and "Id" in row for row in page["value"]):
        raise ShapeError(f"{name} has changed shape: its records have no Id.")
    return body, page


def connect(api_url: str | None, retry_seconds: float) -> Client:
    """A client for the given URL; without one, for the Kamer's v5, or its v4 if v5 is gone or unreadable."""
    if api_url:
        return _in_its_version(Transport(api_url, retry_seconds))
    try:
        client = Client(Transport(V5_URL, retry_seconds), "v5")
        client.check_shapes()
    except (ApiError, ShapeError) as error:
        try:
            return _in_its_version(Transport(V4_URL, retry_seconds), ("v4",))
        except (ApiError, ShapeError) as second:
            raise ApiError(f"{error} Its older version is no help: {second}") from None
    return client


def _in_its_version(transport: Transport, versions: tuple[Version, ...] = ("v5", "v4")) -> Client:
    """The versions name a vote's fields differently, and each refuses the other's names."""
    for version in versions:
        try:
            (client := Client(transport, version)).records(VOTE, NO_RECORD)
        except ApiError as error:
            if error.status != 400:
                raise
            refusal = error
        else:
            return client
    raise ShapeError(f"The API has changed shape: it takes neither v4's nor v5's field names. {refusal}")
