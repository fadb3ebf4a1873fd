"""Guards what is stored against a source that suddenly answers with few of its records, or none."""

import logging

import pyarrow as pa
from duckdb import DuckDBPyConnection

from parliament_assets.errors import ParliamentError
from parliament_assets.ingest.members import SeatPeriod, stored_seats
from parliament_assets.ingest.motion_texts import File
from parliament_assets.ingest.motions import quarter_of
from parliament_assets.quarters import Quarter
from parliament_assets.sources.odata.client import Client
from parliament_assets.sources.odata.shapes import WHEREABOUTS, Shape

log = logging.getLogger(__name__)
# Now and then a record is removed without a tombstone; that must not stop an unattended pipeline.
MOST_UNEXPLAINED = 10
NAMES = {"Besluit": "votes", "Zaak": "cases", "Document": "documents"}


def check_quarter(db: DuckDBPyConnection, client: Client, quarter: Quarter, fetched: pa.Table) -> None:
    """Raise unless the source confirms that the stored records which it no longer lists are deleted or moved."""
    query = "select motion_id, case_id, files from motions where window_id = ?"
    before, after = _parts(db.sql(query, params=[str(quarter)]).to_arrow_table()), _parts(fetched)
    lost = {entity: before[entity].keys() - after[entity].keys() for entity in before}
    if lost["Besluit"]:  # one that gave way to its double is part of that row now
        lost["Besluit"].difference_update(*fetched["source_ids"].to_pylist())
    unexplained = {"Besluit": lost["Besluit"] - _accounted_for(db, client, quarter, lost["Besluit"])}
    for entity in ("Zaak", "Document"):
        # One that the source still knows is deleted, or no longer linked.
        asked = {record_id for record_id in lost[entity] if before[entity][record_id] in after["Besluit"]}
        unexplained[entity] = asked - {row["Id"] for row in client.by_ids(Shape(entity, ""), asked)}
    for entity, ids in unexplained.items():
        if len(ids) > min(MOST_UNEXPLAINED, max(len(before[entity]) / 2, 1)):
            what = f"{len(ids)} of the {len(before[entity])} {NAMES[entity]} of {quarter}"
            raise _vanished(what, f" --from {quarter} --to {quarter}")
    if lost["Besluit"]:
        counts = len(lost["Besluit"]), len(before["Besluit"])
        log.warning("%s loses %d of its %d votes: the source deleted or moved them.", quarter, *counts)


def check_seats(db: DuckDBPyConnection, client: Client, seats: list[SeatPeriod]) -> None:
    before, after = (sum(bool(seat.party) for seat in periods) for periods in (stored_seats(db), seats))
    if 2 * after < before:
        tombstones = client.records(Shape("FractieZetelPersoon", ""), "Verwijderd eq true")
        if 2 * (after + len(tombstones)) < before:
            raise _vanished(f"{before - after} of the {before} seat periods")


def _vanished(what: str, options: str = "") -> ParliamentError:
    return ParliamentError(
        f"The source no longer lists {what}, and does not mark them as deleted. Nothing was changed. "
        f"If they are really gone, run `parliament build{options} --allow-shrink`."
    )


def _parts(motions: pa.Table) -> dict[str, dict[str, str]]:
    """By entity and Id, the motion that each record belongs to."""
    rows = motions.select(["motion_id", "case_id", "files"]).to_pylist()
    files = [(File.parse(file), row["motion_id"]) for row in rows for file in row["files"]]
    return {
        "Besluit": {row["motion_id"]: row["motion_id"] for row in rows},
        "Zaak": {row["case_id"]: row["motion_id"] for row in rows if row["case_id"]},
        "Document": {file.record_id: motion_id for file, motion_id in files if file.entity == "Document"},
    }


def _accounted_for(db: DuckDBPyConnection, client: Client, quarter: Quarter, vanished: set[str]) -> set[str]:
    decisions = list(client.by_ids(WHEREABOUTS, vanished))
    gone = {row["Id"] for row in decisions if row["Verwijderd"] or quarter_of(row) not in (None, quarter)}
    # The others have lost their votes or their sitting, which is true only if one of those records is a tombstone.
    orphans = [row["Id"] for row in decisions if row["Id"] not in gone and quarter_of(row) is None]
    parts = db.execute(
        "select motion_id, source_ids::varchar[] from motions where list_contains($1::varchar[], motion_id)", [orphans]
    ).fetchall()
    for entity in ("Activiteit", "Agendapunt", "Stemming"):
        asked = {part for motion_id, ids in parts if motion_id not in gone for part in ids}
        deleted = {row["Id"] for row in client.by_ids(Shape(entity, ""), asked) if row["Verwijderd"]}
        gone |= {motion_id for motion_id, ids in parts if deleted.intersection(ids)}
    return gone
