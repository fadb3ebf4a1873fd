"""The source's change cursor. Each entity has its own, since a change to one record bumps no other."""

from collections.abc import Collection
from datetime import UTC, datetime, timedelta
from typing import NamedTuple, TypedDict

from parliament_assets.parallel import as_they_finish
from parliament_assets.sources.odata.client import Client
from parliament_assets.sources.odata.shapes import Shape, ShapeError
from parliament_assets.sources.protocol import Record

STAMP = "ApiGewijzigdOp"
# A change can become visible a little after one with a later stamp.
OVERLAP = timedelta(minutes=10)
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
        *(Shape(entity, STAMP) for entity in SEAT_ENTITIES),
        Shape("FractieZetelPersoon", f"{STAMP} Persoon_Id"),
    )
}


class Mark(TypedDict):
    """All changes before `since` are taken in, and of the later ones those in `seen`."""

    newest: str | None
    since: str
    seen: list[str]


Cursor = dict[str, Mark]


class Changes(NamedTuple):
    records: dict[str, list[Record]]  # by entity, tombstones included
    cursor: Cursor  # where to go on once they are taken in


def read_changes(client: Client, cursor: Cursor, entities: Collection[str] = WATCHED) -> Changes:
    """What changed after the cursor. An empty cursor gives one for this moment."""
    looks = dict(as_they_finish(lambda entity: _look(client, WATCHED[entity], cursor.get(entity)), entities))
    return Changes({entity: looks[entity][0] for entity in entities}, {entity: looks[entity][1] for entity in entities})


def _look(client: Client, shape: Shape, mark: Mark | None) -> tuple[list[Record], Mark]:
    since = mark["since"] if mark else BEGINNING
    probe = Shape(shape.entity, STAMP, top=1)
    options = {"$filter": f"{STAMP} ge {since}", "$orderby": f"{STAMP} desc"} | ({"$count": "true"} if mark else {})
    page = client.page(probe, options)
    newest = next((probe.read(row, client.version)[STAMP] for row in page["value"]), None)
    # The count shows a change that came late, under a stamp that is not the newest.
    if mark and (newest, page.get("@odata.count")) == (mark["newest"], len(mark["seen"])):
        return [], mark
    if newest is None:
        return [], mark or Mark(newest=None, since=since, seen=[])
    # A stamp in the future must not hide the changes until then.
    floor = max(_moment(since), (min(_moment(newest), datetime.now(UTC)) - OVERLAP).replace(microsecond=0))
    next_since = _literal(floor)
    records = client.records(shape, f"{STAMP} ge {since if mark else next_since}")
    seen = set(mark["seen"]) if mark else set(map(_version, records))
    recent = sorted(_version(record) for record in records if _moment(record[STAMP]) >= floor)
    changed = [record for record in records if _version(record) not in seen]
    return changed, Mark(newest=newest, since=next_since, seen=recent)


def earliest_stamp(records: list[Record]) -> str:
    """For use in a filter, rounded down to the second."""
    return _literal(min(_moment(record[STAMP]) for record in records))


def _literal(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"


def _version(record: Record) -> str:
    return f"{record['Id']} {record[STAMP]}"


def _moment(stamp: str) -> datetime:
    try:
        return datetime.fromisoformat(stamp)
    except (TypeError, ValueError):
        raise ShapeError(f"The API has changed shape: {stamp!r} is no time for {STAMP}.") from None
