"""Guards a quarter against a source that suddenly answers with few of its decisions, or none."""

import logging

import pyarrow as pa
from duckdb import DuckDBPyConnection

from parliament_assets.errors import ParliamentError
from parliament_assets.ingest.motions import quarter_of
from parliament_assets.odata.client import Client
from parliament_assets.odata.shapes import WHEREABOUTS, Shape
from parliament_assets.quarters import Quarter

log = logging.getLogger(__name__)
# Now and then a record is removed without a tombstone; that must not stop an unattended pipeline.
MOST_UNEXPLAINED = 10


def check_vanished(db: DuckDBPyConnection, client: Client | None, quarter: Quarter, fetched: pa.Table) -> None:
    """Raise unless the source confirms that the stored decisions which it no longer lists are deleted or moved.

    Without a client, they are taken to be.
    """
    stored = {
        row for (row,) in db.execute("select motion_id from motions where window_id = ?", [str(quarter)]).fetchall()
    }
    if not (vanished := stored.difference(fetched["motion_id"].to_pylist())):
        return
    unexplained = vanished - _accounted_for(db, client, quarter, vanished) if client else set()
    if len(unexplained) > min(MOST_UNEXPLAINED, max(len(stored) / 2, 1)):
        raise ParliamentError(
            f"The source lists {fetched.num_rows} votes for {quarter}, which had {len(stored)}, and does not mark "
            f"{len(unexplained)} of the missing ones as deleted. Nothing was changed. If they are really gone, run "
            f"`parliament build --from {quarter} --to {quarter} --allow-shrink`."
        )
    log.warning("%s loses %d of its %d votes: the source deleted or moved them.", quarter, len(vanished), len(stored))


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
