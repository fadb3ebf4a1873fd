"""The weeks as an Atom feed (RFC 4287), one in each language."""

import re
from collections.abc import Sequence
from datetime import UTC, date, datetime, time
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import quote
from uuid import UUID, uuid5
from zlib import crc32

import orjson
from duckdb import DuckDBPyConnection

from parliament_assets.quarters import DUTCH_TIME
from parliament_assets.site.catalogue import Catalogue
from parliament_assets.site.resources import PACKAGE, TEMPLATES, masthead
from parliament_assets.warehouse.output_folder import OutputFolder

FEEDS = {"nl": "feed.xml", "en": "feed-en.xml"}
FEED_WEEKS = (PACKAGE / "queries" / "feed.sql").read_text(encoding="utf-8")
ID_NAMESPACE = UUID("6f1d2f5e-8f0c-4b7a-9a53-0c6f3f1b7d42")  # with another, feed readers would show every week again
UPDATED = re.compile(r"<updated>([\d:TZ-]{20})</updated><!-- checksum (\w+) -->")
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def write_feeds(db: DuckDBPyConnection, site: OutputFolder, site_url: str | None) -> None:
    """Without the site's address the links are relative, and a reader resolves them against that of the feed."""
    weeks = db.sql(FEED_WEEKS).to_arrow_table().to_pylist()
    _date_entries(weeks, site.path / FEEDS["nl"])
    chamber = masthead(db)
    for language, name in FEEDS.items():
        t = Catalogue(language)
        feed = TEMPLATES.get_template("feed.xml").render(
            t=t,
            language=language,
            chamber=chamber,
            weeks=weeks,
            updated=max((week["updated"] for week in weeks), default="1970-01-01T00:00:00Z"),
            own_address=(site_url or "") + name,
            id_of=partial(_id_of, chamber["name"], language),
            address=partial(_address, site_url or "", language),
            named_days=partial(_named_days, t),
        )
        site.write(name, NOT_IN_XML.sub(" ", feed).encode())


def is_own_feed(head: bytes) -> bool:
    return head.startswith(b"<?xml") and b"<generator>Parliament Assets</generator>" in head


def _date_entries(weeks: list[dict[str, Any]], earlier_feed: Path) -> None:
    """An entry is updated when what it reports changes, which the checksums in the earlier feed tell.

    In a first feed it dates from the end of its last day with votes, since the source gives no time of voting.
    """
    earlier = earlier_feed.read_text(encoding="utf-8", errors="replace") if earlier_feed.is_file() else ""
    known = {checksum: updated for updated, checksum in UPDATED.findall(earlier)}
    now = datetime.now(UTC)
    for week in weeks:
        checksum = f"{crc32(orjson.dumps(week)):08x}"
        moment = now if known else min(now, datetime.combine(week["days"][-1], time.max, DUTCH_TIME).astimezone(UTC))
        week |= {"checksum": checksum, "updated": known.get(checksum, f"{moment:%Y-%m-%dT%H:%M:%SZ}")}


def _id_of(*names: object) -> str:
    return uuid5(ID_NAMESPACE, "/".join(map(str, names))).urn


def _address(site_url: str, language: str, *path: str) -> str:
    return f"{site_url}index.html#/{'/'.join(quote(part, safe='') for part in path)}?lang={language}"


def _named_days(t: Catalogue, days: Sequence[date]) -> str:
    """As in: 10 June and 12 June 2025."""
    months, last_of_year = t("feed.months").split(), {day.year: day for day in days}.values()
    *others, last = (f"{day.day} {months[day.month - 1]}{f' {day.year}' * (day in last_of_year)}" for day in days)
    return f"{', '.join(others)} {t('common.and')} {last}" if others else last
