"""Maps changes at the source to the quarters that must be fetched again."""

from collections.abc import Iterable
from functools import reduce

import pyarrow as pa
from duckdb import DuckDBPyConnection

from parliament_assets.ingest.cases import dossier_number
from parliament_assets.ingest.motions import quarter_of
from parliament_assets.quarters import Quarter
from parliament_assets.sources.odata.changes import STAMP, Cursor, earliest_stamp, read_changes
from parliament_assets.sources.odata.client import Client
from parliament_assets.sources.odata.shapes import WHEREABOUTS, Shape
from parliament_assets.sources.odata.values import checked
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


def late_quarters(db: DuckDBPyConnection, client: Client, cursor: Cursor) -> tuple[set[Quarter], Cursor]:
    """Those of every change that is not taken in yet, also one that showed up weeks after its stamp.

    With the cursor to store once they are fetched again. It passes changes to seats too, so compare those.
    """
    changed, cursor = read_changes(client, cursor, is_long=True)
    return affected_quarters(db, client, changed), cursor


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
    """The cases that joined or left one, or whose dossier has another number.

    A dossier is stamped with every new paper, and some span all years, so the stamp alone is no reason to fetch.
    """
    if not dossiers:
        return set()
    numbers = {dossier["Id"]: dossier_number(dossier) for dossier in dossiers}
    linked = {
        (case["Id"], dossier["Id"], numbers[dossier["Id"]])
        for dossier in checked(DOSSIER_CASES, list(client.by_ids(DOSSIER_CASES, numbers)))
        for case in dossier["Zaak"]
        if not dossier["Verwijderd"]
    }
    stored = db.execute(
        """select case_id, dossier_id, dossier from (select unnest(dossier_links, recursive := true) from motions)
        where dossier_id in (select unnest($1::varchar[]))""",
        [list(numbers)],
    ).fetchall()
    return {case_id for case_id, *_ in linked.symmetric_difference(stored)}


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
