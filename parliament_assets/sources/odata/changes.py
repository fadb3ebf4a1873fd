"""The source's change cursor. Each entity has its own, since a change to one record bumps no other."""

from datetime import UTC, datetime, timedelta
from functools import partial
from hashlib import sha256
from itertools import pairwise
from typing import NamedTuple, NotRequired, TypedDict

from parliament_assets.parallel import as_they_finish
from parliament_assets.quarters import PLAUSIBLE_YEARS, moment_of
from parliament_assets.sources.odata.client import Client
from parliament_assets.sources.odata.shapes import Shape
from parliament_assets.sources.odata.values import checked
from parliament_assets.sources.protocol import Record

STAMP = "ApiGewijzigdOp"
# A change can become visible after one with a later stamp. Every look allows for minutes, a long look for weeks.
OVERLAP, LONG_OVERLAP = timedelta(minutes=10), timedelta(days=30)
PARTS = 4
BEGINNING = "1900-01-01T00:00:00Z"
SEAT_ENTITIES = ("Persoon", "Fractie", "FractieZetel", "FractieZetelPersoon")
# Each with what ties a new record to one that is already stored.
WATCHED = {
    shape.entity: shape
    for shape in (
        Shape("Stemming", f"{STAMP} Besluit_Id"),
        Shape("Besluit", STAMP),
        Shape("Agendapunt", STAMP),
        Shape("Activiteit", STAMP),
        Shape("Zaak", STAMP, many={"Besluit": Shape("Besluit", "")}),
        Shape("ZaakActor", f"{STAMP} Zaak_Id"),
        Shape("Kamerstukdossier", f"{STAMP} Nummer Toevoeging"),
        Shape("Document", STAMP, many={"Zaak": Shape("Zaak", "")}),
        Shape("DocumentVersie", f"{STAMP} Document_Id"),
        Shape("DocumentPublicatie", f"{STAMP} DocumentVersie_Id"),
        *(Shape(entity, STAMP) for entity in SEAT_ENTITIES[:-1]),
        Shape("FractieZetelPersoon", f"{STAMP} Persoon_Id"),
    )
}


class Mark(TypedDict):
    """Of the changes from `since` on, those in `seen` are taken in."""

    newest: str | None
    since: str
    seen: list[str]
    earlier: NotRequired[dict[str, str]]  # by day, digests of those taken in during the long overlap before `since`


Cursor = dict[str, Mark]


class SourceChanges(NamedTuple):
    records: dict[str, list[Record]]  # by entity, tombstones included
    cursor: Cursor  # where to go on once they are taken in


def read_changes(client: Client, cursor: Cursor, *, is_long: bool = False) -> SourceChanges:
    """What changed after the cursor. An empty cursor gives one for this moment."""
    looks = dict(as_they_finish(lambda entity: _look(client, WATCHED[entity], cursor.get(entity), is_long), WATCHED))
    return SourceChanges(
        {entity: looks[entity][0] for entity in WATCHED}, {entity: looks[entity][1] for entity in WATCHED}
    )


def newest_changes(client: Client, entity: str) -> list[Record]:
    """Those of the second in which it last changed, found as a refresh finds them."""
    newest, _ = _probe(client, entity, BEGINNING, with_count=False)
    return _look(client, WATCHED[entity], Mark(newest=None, since=_literal(_moment(newest)), seen=[]), False)[0]


def _probe(client: Client, entity: str, since: str, with_count: bool) -> tuple[str | None, int | None]:
    """The newest stamp from then on, and how many records there are."""
    probe = Shape(entity, STAMP, top=1)
    options = {"$filter": f"{STAMP} ge {since}", "$orderby": f"{STAMP} desc"} | (
        {"$count": "true"} if with_count else {}
    )
    page = client.page(probe, options)
    return next((probe.read(row, client.version)[STAMP] for row in page["value"]), None), page.get("@odata.count")


def _look(client: Client, shape: Shape, mark: Mark | None, is_long: bool) -> tuple[list[Record], Mark]:
    since = mark["since"] if mark else BEGINNING
    newest, count = _probe(client, shape.entity, since, with_count=mark is not None)
    # The count shows a change that came late, under a stamp that is not the newest.
    if mark and not is_long and (newest, count) == (mark["newest"], len(mark["seen"])):
        return [], mark
    if newest is None and not (mark and is_long):
        return [], mark or Mark(newest=None, since=since, seen=[])
    floor = max(_moment(since), _moment(newest or since) - OVERLAP).replace(microsecond=0)
    start = since if mark and not is_long else _long_before(_moment(since) if mark else floor)
    records = checked(shape, _stamped_from(client, shape, _moment(start), _moment(newest or since)))
    seen, earlier = set(mark["seen"] if mark else ()), {}
    if mark:
        earlier = {day: set(digests.split()) for day, digests in mark.get("earlier", {}).items()}
    changed, recent = [], []
    for record in records:
        version, moment = f"{record['Id']} {record[STAMP]}", _moment(record[STAMP])
        digest, day = sha256(version.encode()).hexdigest()[:10], str(moment.date())
        if mark and version not in seen and digest not in earlier.get(day, ()):
            changed.append(record)
        if moment >= floor:
            recent.append(version)
        else:
            earlier.setdefault(day, set()).add(digest)
    first_day = _long_before(floor)[:10]
    kept = {day: " ".join(sorted(earlier[day])) for day in sorted(earlier) if day >= first_day}
    return changed, Mark(newest=newest, since=_literal(floor), seen=sorted(recent), earlier=kept)


def _stamped_from(client: Client, shape: Shape, start: datetime, newest: datetime) -> list[Record]:
    """Weeks of vote rows are dozens of pages that each wait for the one before, so they are read in parts at once."""
    count_parts = PARTS if shape.entity == "Stemming" and newest - start >= LONG_OVERLAP else 1
    bounds = [_literal(start + (newest - start) * part / count_parts) for part in range(count_parts)]
    filters = [f"{STAMP} ge {low} and {STAMP} lt {high}" for low, high in pairwise(bounds)]
    parts = as_they_finish(partial(client.records, shape), [f"{STAMP} ge {bounds[-1]}", *filters])
    return [record for _, records in parts for record in records]


def earliest_stamp(records: list[Record]) -> str:
    """For use in a filter, rounded down to the second."""
    return _literal(min(_moment(record[STAMP]) for record in records))


def _long_before(moment: datetime) -> str:
    return _literal((moment - LONG_OVERLAP).replace(hour=0, minute=0, second=0))


def _literal(moment: datetime) -> str:
    return f"{moment:%Y-%m-%dT%H:%M:%SZ}"


def _moment(stamp: object) -> datetime:
    """In UTC. A stamp in the future, or none at all, counts as now: it must not hide the changes until then."""
    moment, now = moment_of(stamp), datetime.now(UTC)
    return min(moment.astimezone(UTC), now) if moment and moment.year in PLAUSIBLE_YEARS else now
