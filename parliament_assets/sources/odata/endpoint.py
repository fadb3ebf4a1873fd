"""OData queries to one version of the API: their URLs, their pages, and the fields that it turns out to lack."""

from functools import partial
from typing import Any
from urllib.parse import quote, urlencode

import orjson

from parliament_assets.sources.odata.failures import ApiError, Outage, Overloaded, TransientError, named
from parliament_assets.sources.odata.optional import LackingFields
from parliament_assets.sources.odata.patience import RERUN
from parliament_assets.sources.odata.shapes import Shape, ShapeError, Version
from parliament_assets.sources.odata.transport import Transport
from parliament_assets.sources.protocol import Record

NEXT_LINK = "@odata.nextLink"
MAX_PAGE_BYTES = 100_000_000
MAX_PAGES = 10_000  # the largest entity has about 4,000


class Endpoint:
    def __init__(self, transport: Transport, version: Version) -> None:
        self.transport, self.version = transport, version
        self.lacking = LackingFields(lambda shape: self._read(shape, {"$top": "1"}, False))

    def page(self, shape: Shape, options: dict[str, str]) -> dict[str, Any]:
        """One answer as the API gives it."""
        return self.get(self._url(shape, options))

    def records(self, shape: Shape, options: dict[str, str], can_shrink: bool = False) -> list[Record]:
        """Of all pages, under their v4 names."""
        return self.lacking.read(shape, lambda asked: self._read(asked, options, can_shrink))

    def get(self, url: str, can_shrink: bool = False) -> dict[str, Any]:
        """A query that can shrink is repeated only once when it overloads the API."""

        def should_shrink(attempts: int, error: TransientError) -> bool:
            return can_shrink and attempts > 1 and isinstance(error, Overloaded)

        try:
            body, page = self.transport.get(url, partial(_parse_page, url), MAX_PAGE_BYTES, should_shrink)
        except Outage as error:
            raise Outage(f"{error} {RERUN}", error.status) from None
        if body.count(NEXT_LINK.encode()) > (NEXT_LINK in page):
            self._complete(page["value"])
        return page

    def _read(self, shape: Shape, options: dict[str, str], can_shrink: bool) -> list[Record]:
        url = self._url(shape, options)
        rows = self.get(url)["value"] if "$top" in options else self._follow(url, can_shrink)
        return [shape.read(row, self.version) for row in rows]

    def _url(self, shape: Shape, options: dict[str, str]) -> str:
        query = urlencode(options | shape.options(self.version), safe="$(),/:;=", quote_via=quote)
        return f"{self.transport.base_url}/{shape.entity}?{query}"

    def _follow(self, url: str, can_shrink: bool = False) -> list[Record]:
        rows: dict[str, Record] = {}
        for _ in range(MAX_PAGES):
            page, count_before = self.get(url, can_shrink), len(rows)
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
