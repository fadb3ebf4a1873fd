"""Tries one of each request that a build and a refresh send, and reports enough for a bug report."""

import os
import platform
import time
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from importlib.metadata import version
from typing import Literal, NamedTuple
from urllib.parse import unquote
from urllib.request import getproxies

import duckdb

from parliament_assets import __version__
from parliament_assets.errors import ParliamentError
from parliament_assets.ingest.affected import affected_quarters
from parliament_assets.ingest.motions import sitting_day
from parliament_assets.ingest.texts.extract import UnreadableDocument, extract
from parliament_assets.parallel import as_they_finish
from parliament_assets.sources.odata.changes import STAMP, WATCHED, newest_changes
from parliament_assets.sources.odata.client import IDS_AT_ONCE, Client, connect
from parliament_assets.sources.odata.endpoint import NEXT_LINK
from parliament_assets.sources.odata.shapes import CASE_DOCUMENTS, DECISION, LIVE, WHEREABOUTS, Shape
from parliament_assets.sources.odata.source import DECISION_DOCUMENTS, VOTED, ODataSource, voted_between
from parliament_assets.sources.protocol import MissingFile, Record, UnreachableFile
from parliament_assets.urls import without_password
from parliament_assets.warehouse.tables.records import MOTIONS

State = Literal["ok", "warning", "failed", ""]
PAGE_SIZE = 250
SAMPLE_FILES = {"DocumentPublicatie": "DocumentType eq 'Xml'", "Document": "Soort eq 'Motie'"}


class Probe(NamedTuple):
    item: str
    state: State
    detail: str


class Shortfall(ParliamentError):
    """The source falls short in a way that a build gets around."""


def probe_api(api_url: str | None, retry_seconds: float) -> list[Probe]:
    """The verdict first, under the item `api`."""
    setup = Probe("api: client", "", _setup())
    try:
        client = connect(api_url, retry_seconds, patient=False)
    except ParliamentError as error:
        return [Probe("api", "failed", _reported(error)), setup]
    trials = _Trials(client).all()
    found = dict(as_they_finish(lambda item: _run(item, trials[item]), trials))
    probes = [found[item] for item in trials]
    if lacking := client.endpoint.lacking.names:
        probes.append(Probe("api: fields", "warning", f"lacks {', '.join(lacking)}; their columns stay empty"))
    source = f"{without_password(client.transport.base_url)} is {client.version}"
    if failed := sum(probe.state == "failed" for probe in probes):
        return [Probe("api", "failed", f"{source} and fails {failed} of {len(trials)} trials"), setup, *probes]
    return [Probe("api", "ok", f"{source} and answers what a build and a refresh need"), setup, *probes]


def _run(item: str, trial: Callable[[], str]) -> Probe:
    start = time.monotonic()
    try:
        return Probe(f"api: {item}", "ok", f"{trial()} ({time.monotonic() - start:.1f} s)")
    except (ParliamentError, UnreachableFile) as error:
        return Probe(f"api: {item}", "warning" if isinstance(error, Shortfall) else "failed", _reported(error))


def _reported(error: Exception) -> str:
    url = getattr(error, "url", None)
    return f"{error} Request: {without_password(unquote(url))}" if url else str(error)


def _setup() -> str:
    proxies = {scheme: proxy for scheme, proxy in getproxies().items() if scheme in ("http", "https", "all")}
    proxy = ", ".join(f"{scheme} by {url.rpartition('@')[2]}" for scheme, url in sorted(proxies.items()))
    certificates = next((name for name in ("SSL_CERT_FILE", "SSL_CERT_DIR") if os.environ.get(name)), "the system")
    return (
        f"parliament-assets {__version__}, httpx2 {version('httpx2')}, Python {platform.python_version()}, "
        f"{platform.system()} {platform.machine()}; proxy: {proxy or 'none'}; certificates from {certificates}"
    )


class _Trials:
    """Each finds its own samples, so that one failure hides no other. It returns what it saw, or raises."""

    def __init__(self, client: Client) -> None:
        self._client, self._source = client, ODataSource(client)

    def all(self) -> dict[str, Callable[[], str]]:
        return {
            "a day's votes": self._votes,
            "a day's documents": self._documents_of_a_day,
            "documents by case": self._documents_by_case,
            "a second page": self._second_page,
            "seats": self._seats,
            **{f"file of a {entity}": partial(self._file, entity) for entity in SAMPLE_FILES},
            **{f"changes to {entity}": partial(self._changes, entity) for entity in WATCHED},
        }

    def _sample(self, shape: Shape, where: str, count: int) -> list[Record]:
        return self._client.records(shape, where, top=count)

    def _a_day(self) -> tuple[str, str]:
        """A day with votes, and the filter for it."""
        for decision in self._sample(WHEREABOUTS, VOTED, IDS_AT_ONCE):
            if day := sitting_day(decision):
                return str(day), voted_between(day, day + timedelta(days=1))
        raise ParliamentError("The API lists no decision with votes and a sitting.")

    def _votes(self) -> str:
        day, where = self._a_day()
        decisions = self._client.records(DECISION, where)
        if (days := {str(sitting_day(decision)) for decision in decisions}) != {day}:
            raise ParliamentError(
                f"Asked for the votes of {day}, the API gives those of {', '.join(sorted(days)[:3]) or 'no day'}."
            )
        return f"{len(decisions)} decisions on {day}"

    def _documents_of_a_day(self) -> str:
        day, where = self._a_day()
        try:
            decisions = self._client.endpoint.records(DECISION_DOCUMENTS, {"$filter": where}, can_shrink=True)
        except ParliamentError as error:
            raise Shortfall(f"A build will ask by case instead, which is slower. {_reported(error)}") from None
        return f"{sum(len(case['Document']) for row in decisions for case in row['Zaak'])} documents on {day}"

    def _documents_by_case(self) -> str:
        ids = {case["Id"] for case in self._sample(Shape("Zaak", ""), LIVE, IDS_AT_ONCE)}
        if (found := {case["Id"] for case in self._client.by_ids(CASE_DOCUMENTS, ids)}) != ids:
            raise ParliamentError(f"Asked for {len(ids)} cases by their Id, the API gives {len(found & ids)} of them.")
        return f"{len(ids)} cases"

    def _second_page(self) -> str:
        first = self._client.page(Shape("Stemming", ""), {"$filter": LIVE})
        if not first.get(NEXT_LINK):
            if len(first["value"]) >= PAGE_SIZE:
                raise ParliamentError("A full page of Stemming has no link to the next.")
            return "all votes fit on one page"
        second = self._client.endpoint.get(str(first[NEXT_LINK]))
        if not (new := {row["Id"] for row in second["value"]}.difference(row["Id"] for row in first["value"])):
            raise ParliamentError("The second page of Stemming holds no new record.")
        return f"{len(first['value'])} and {len(new)} records"

    def _seats(self) -> str:
        if not (seats := self._source.seats()):
            raise Shortfall("The API lists no seats, so members are known from their own votes only.")
        return f"{len(seats):,} seat periods"

    def _file(self, entity: str) -> str:
        problem = "none is listed"
        for record in self._sample(Shape(entity, ""), f"{LIVE} and {SAMPLE_FILES[entity]}", 3):
            try:
                source, body = extract(self._source.file(entity, record["Id"], patient=False))
            except UnreachableFile:
                raise
            except (MissingFile, UnreadableDocument) as error:
                problem = f"{entity}({record['Id']}): {error}"
            else:
                return f"{len(body):,} characters of {source.upper()}"
        raise Shortfall(f"No sample gave a text; {problem}.")

    def _changes(self, entity: str) -> str:
        """Takes the newest record for a change, and follows it to its quarter as a refresh would."""
        changed = newest_changes(self._client, entity)
        with duckdb.connect() as db:
            db.execute(MOTIONS.ddl)
            affected_quarters(db, self._client, {name: [] for name in WATCHED} | {entity: changed[:1]})
        return f"the newest is of {changed[0][STAMP]}" if changed else "it has no records"
