"""Guards what is stored against a source that suddenly answers with few of its records, or none."""

import logging
from collections.abc import Collection
from typing import NamedTuple

import pyarrow as pa
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from parliament_assets.errors import ParliamentError
from parliament_assets.ingest.members import SeatPeriod, stored_seats
from parliament_assets.ingest.motion_texts import File
from parliament_assets.ingest.motions import quarter_of
from parliament_assets.quarters import Quarter, dutch_date
from parliament_assets.sources.odata.client import Client
from parliament_assets.sources.odata.shapes import WHEREABOUTS, Shape
from parliament_assets.sources.protocol import Record

log = logging.getLogger(__name__)
# Now and then a record is removed without a tombstone; that must not stop an unattended pipeline.
MOST_UNEXPLAINED = 10
# Records whose Ids a motion keeps apart, and those of which it keeps the number, with the key to their owner.
LINKED = {
    "Zaak": "cases",
    "Kamerstukdossier": "dossiers",
    "Document": "documents",
    "DocumentPublicatie": "publications",
}
OWNED = {"Stemming": ("vote rows", "Besluit_Id"), "ZaakActor": ("submitters", "Zaak_Id")}
# What a record hangs under. If that has changed, the record goes with it.
PARENTS = {"Kamerstukdossier": "Zaak", "Document": "Zaak", "ZaakActor": "Zaak", "DocumentPublicatie": "Document"}


class MotionParts(NamedTuple):
    source_ids: set[str]
    linked: dict[str, set[str]]
    counts: dict[str, int]  # of linked and of owned records


class Loss(NamedTuple):
    unexplained: int
    before: int
    what: str


def check_quarter(db: DuckDBPyConnection, client: Client, quarter: Quarter, fetched: pa.Table) -> None:
    """Raise unless the source confirms that the stored records which it no longer lists are deleted or moved."""
    if not (before := _parts(db.sql("from motions where window_id = ?", params=[str(quarter)]))):
        return
    after = _parts(db.from_arrow(fetched))
    # One that gave way to its double is part of that row now.
    lost = set(before).difference(*(parts.source_ids for parts in after.values()))
    options = f" --from {quarter} --to {quarter}"
    _allow_few(Loss(len(lost - _accounted_for(db, client, quarter, lost)), len(before), f"votes of {quarter}"), options)
    for entity in (*LINKED, *OWNED):
        had = {motion_id: parts for motion_id, parts in before.items() if parts.counts[entity]}
        shrunk = [(had[key], after[key]) for key in had.keys() & after if _has_fewer(entity, had[key], after[key])]
        if entity in LINKED:
            count_before = len({record_id for parts in had.values() for record_id in parts.linked[entity]})
            count = _count_unlinked(client, entity, shrunk, count_before)
            _allow_few(Loss(count, count_before, f"{LINKED[entity]} of {quarter}"), options)
        else:
            count = _count_short(client, entity, shrunk)
            _allow_few(Loss(count, len(had), f"votes of {quarter} with all their {OWNED[entity][0]}"), options)
    if lost:
        log.warning("%s loses %d of its %d votes: the source deleted or moved them.", quarter, len(lost), len(before))


def check_seats(db: DuckDBPyConnection, client: Client, seats: list[SeatPeriod]) -> None:
    """The same for the periods in which members sat for a party, and for their names."""
    stored = stored_seats(db)
    before, after = ([seat for seat in periods if seat.party] for periods in (stored, seats))
    # A period goes on if it still starts on its day, or still has its seat row.
    starts = {(seat.mp_id, seat.entry_date) for seat in after}
    listed = {record_id for seat in after for record_id in seat.source_ids}
    lost = [
        seat
        for seat in before
        if (seat.mp_id, seat.entry_date) not in starts and not (seat.source_ids and listed.issuperset(seat.source_ids))
    ]
    # One party that loses its name is a stray record, however many seats it had.
    all_listed = {record_id for seat in seats for record_id in seat.source_ids}
    unnamed = [seat for seat in lost if seat.source_ids and all_listed.issuperset(seat.source_ids)]
    if len({seat.party for seat in unnamed}) == 1:
        lost = [seat for seat in lost if seat not in unnamed]
    asked = {record_id for seat in lost for record_id in seat.source_ids} - listed
    deleted = {
        record_id
        for entity in ("FractieZetelPersoon", "FractieZetel", "Fractie")
        for record_id, record in _look_up(client, entity, asked).items()
        if record["Verwijderd"]
    }
    _allow_few(Loss(sum(deleted.isdisjoint(seat.source_ids) for seat in lost), len(before), "seat periods"))
    named = {seat.mp_id for seat in stored if seat.mp_name}
    nameless = named.intersection(seat.mp_id for seat in seats if not seat.mp_name)
    _allow_few(Loss(len(nameless - _look_up(client, "Persoon", nameless).keys()), len(named), "members"))


def _allow_few(loss: Loss, options: str = "") -> None:
    sentence = f"The source no longer lists {loss.unexplained} of the {loss.before} {loss.what}"
    if loss.unexplained > min(MOST_UNEXPLAINED, max(loss.before / 2, 1)):
        raise ParliamentError(
            f"{sentence}, and does not mark what is missing as deleted. The stored rows are kept. "
            f"If it is really gone, run `parliament build{options} --allow-shrink`."
        )
    if loss.unexplained:
        log.warning("%s; so few are taken to be deleted.", sentence)


def _parts(motions: DuckDBPyRelation) -> dict[str, MotionParts]:
    found = {}
    for motion_id, source_ids, case_id, dossiers, files, count_votes, count_submitters in motions.project(
        """motion_id, source_ids::varchar[], case_id, [link.dossier_id for link in dossier_links], files,
        json_array_length(voting_results), len(submitters)"""
    ).fetchall():
        linked: dict[str, set[str]] = {entity: set() for entity in LINKED}
        linked |= {"Zaak": {case_id} - {None}, "Kamerstukdossier": set(dossiers or ())}
        for file in map(File.parse, files):
            linked[file.entity].add(file.record_id)
        counts = {entity: len(ids) for entity, ids in linked.items()}
        counts |= {"Stemming": count_votes, "ZaakActor": count_submitters or 0}
        found[motion_id] = MotionParts(set(source_ids), linked, counts)
    return found


def _has_fewer(entity: str, before: MotionParts, after: MotionParts) -> bool:
    parent = PARENTS.get(entity)
    return after.counts[entity] < before.counts[entity] and (
        not parent or before.linked[parent] == after.linked[parent]
    )


def _count_unlinked(
    client: Client, entity: str, shrunk: list[tuple[MotionParts, MotionParts]], count_before: int
) -> int:
    """A link leaves no tombstone. So a record that the source still knows may be unlinked, unless most of them are."""
    lost = {record_id for before, after in shrunk for record_id in before.linked[entity] - after.linked[entity]}
    known = _look_up(client, entity, lost)
    unlinked = sum(not record["Verwijderd"] for record in known.values())
    return len(lost) - len(known) + (unlinked if unlinked > max(MOST_UNEXPLAINED, count_before / 2) else 0)


def _count_short(client: Client, entity: str, shrunk: list[tuple[MotionParts, MotionParts]]) -> int:
    """The motions that lost more of these records than the source has deleted or moved to another owner."""
    owner = OWNED[entity][1]
    lost = [before.source_ids - after.source_ids for before, after in shrunk]
    known = _look_up(client, entity, set().union(*lost), owner)
    gone = {record_id for record_id, record in known.items() if record["Verwijderd"] or record[owner]}
    return sum(
        len(ids & gone) < min(before.counts[entity] - after.counts[entity], len(ids))
        for ids, (before, after) in zip(lost, shrunk, strict=True)
    )


def _look_up(client: Client, entity: str, ids: Collection[str], fields: str = "") -> dict[str, Record]:
    return {record["Id"]: record for record in client.by_ids(Shape(entity, fields), ids)}


def _accounted_for(db: DuckDBPyConnection, client: Client, quarter: Quarter, vanished: set[str]) -> set[str]:
    decisions = list(client.by_ids(WHEREABOUTS, vanished))
    gone = {row["Id"] for row in decisions if row["Verwijderd"] or quarter_of(row) not in (None, quarter)}
    # One sitting with a date that cannot be true is a stray record, however many votes it had.
    sittings = {
        row["Id"]: item["Activiteit"] for row in decisions if (item := row["Agendapunt"]) and item["Activiteit"]
    }
    undated = {key: sitting["Id"] for key, sitting in sittings.items() if not dutch_date(sitting["Datum"])}
    if len(set(undated.values())) == 1:
        gone.update(undated)
    # The others have lost their votes or their sitting, which is true only if one of those records is a tombstone.
    orphans = [row["Id"] for row in decisions if row["Id"] not in gone and quarter_of(row) is None]
    parts = db.execute(
        "select motion_id, source_ids::varchar[] from motions where list_contains($1::varchar[], motion_id)", [orphans]
    ).fetchall()
    for entity in ("Activiteit", "Agendapunt", "Stemming"):
        asked = {part for motion_id, ids in parts if motion_id not in gone for part in ids}
        deleted = {key for key, record in _look_up(client, entity, asked).items() if record["Verwijderd"]}
        gone |= {motion_id for motion_id, ids in parts if deleted.intersection(ids)}
    return gone
