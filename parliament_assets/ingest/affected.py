"""Maps changes at the source to the quarters that must be fetched again."""

from collections.abc import Iterable
from functools import reduce

import pyarrow as pa
from duckdb import DuckDBPyConnection

from parliament_assets.ingest.cases import dossier_number
from parliament_assets.ingest.motions import quarter_of
from parliament_assets.quarters import Quarter
from parliament_assets.sources.odata.changes import STAMP, earliest_stamp
from parliament_assets.sources.odata.client import Client
from parliament_assets.sources.odata.shapes import WHEREABOUTS, Shape
from parliament_assets.sources.protocol import Record

# From a decision to each record that tells in which quarter it belongs.
PATHS = (("Besluit",), ("Besluit", "Agendapunt"), ("Besluit", "Agendapunt", "Activiteit"))
DOSSIER_CASES = Shape("Kamerstukdossier", "", many={"Zaak": Shape("Zaak", "")})


def affected_quarters(db: DuckDBPyConnection, client: Client, changed: dict[str, list[Record]]) -> set[Quarter]:
    """Where the changed records are stored in `motions` now, and where those with votes belong after the change."""
    others = [record for entity, records in changed.items() if entity != "Kamerstukdossier" for record in records]
    touched = {found for record in others for found in _with_parents(record)}
    stored = _stored(db, touched | _dossier_changes(db, client, changed["Kamerstukdossier"]))
    decisions = [decision for path in PATHS for decision in _voted_under(client, path, changed[path[-1]])]
    known = {record_id for record_id, _ in stored}.union(decision["Id"] for decision in decisions)
    decisions += client.by_ids(WHEREABOUTS, {vote["Besluit_Id"] for vote in changed["Stemming"]} - known - {None})
    return {quarter for _, quarter in stored}.union(filter(None, map(quarter_of, decisions)))


def _voted_under(client: Client, path: tuple[str, ...], records: list[Record]) -> list[Record]:
    """The decisions with votes that have one of these records on that path. By time, since few records have any."""
    if not records:
        return []
    ids, stamp = {record["Id"] for record in records}, "/".join((*path[1:], STAMP))
    found = client.records(WHEREABOUTS, f"Stemming/any() and {stamp} ge {earliest_stamp(records)}")
    return [
        row for row in found if (part := reduce(lambda at, name: at and at[name], path[1:], row)) and part["Id"] in ids
    ]


def _with_parents(record: Record) -> Iterable[str]:
    """A new record is stored nowhere, but what it hangs under may be."""
    for name, value in record.items():
        if isinstance(value, list):
            yield from (related["Id"] for related in value)
        elif value and name.endswith("Id"):
            yield value


def _dossier_changes(db: DuckDBPyConnection, client: Client, dossiers: list[Record]) -> set[str]:
    """A dossier is stamped with every new paper, and some span all years: only a new or renumbered one counts."""
    if not dossiers:
        return set()
    stored = {record_id for record_id, _ in _stored(db, {dossier["Id"] for dossier in dossiers})}
    numbers = {
        number for (number,) in db.sql("select distinct dossier from motions where dossier is not null").fetchall()
    }
    renumbered = {row["Id"] for row in dossiers if row["Id"] in stored and dossier_number(row) not in numbers}
    new = {row["Id"] for row in dossiers if row["Id"] not in stored}
    return renumbered | {case["Id"] for dossier in client.by_ids(DOSSIER_CASES, new) for case in dossier["Zaak"]}


def _stored(db: DuckDBPyConnection, ids: set[str]) -> set[tuple[str, Quarter]]:
    if not ids:
        return set()
    db.register("changed_ids", pa.table({"id": list(ids)}))
    found = db.sql(
        """select distinct id::varchar, window_id from (select window_id, unnest(source_ids)::uuid as id from motions)
        where id in (select id::uuid from changed_ids)"""
    ).fetchall()
    db.unregister("changed_ids")
    return {(record_id, Quarter.parse(window_id)) for record_id, window_id in found}
