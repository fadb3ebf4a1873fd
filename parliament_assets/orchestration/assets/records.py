"""What the source says, and the facts about the chamber that ship with the package."""

from parliament_assets.ingest.members import build_mp_metadata
from parliament_assets.ingest.text_cache import open_text_cache
from parliament_assets.ingest.texts import build_motion_texts, quarters_with_missing_texts
from parliament_assets.orchestration.table_assets import Widened, table_asset
from parliament_assets.quarters import Quarter
from parliament_assets.runs.intake import take_in_motions, take_in_seats
from parliament_assets.runs.workbench import Workbench
from parliament_assets.warehouse.tables import records
from parliament_assets.warehouse.writing import Rows, typed_rows

FACTS = (records.PARTIES, records.PARTY_LINEAGE, records.CABINET_PARTIES, records.ELECTIONS)


@table_asset(records.MOTIONS, group="records")
def motions(bench: Workbench, quarters: list[Quarter]) -> Widened:
    rows, quarters = take_in_motions(bench, quarters)
    return Widened({"motions": [rows]}, quarters)


@table_asset(records.MP_METADATA, group="records")
def mp_metadata(bench: Workbench, _: list[Quarter]) -> dict[str, Rows]:
    return {"mp_metadata": build_mp_metadata(bench.db, take_in_seats(bench))}


@table_asset(records.MOTION_TEXTS, group="records")
def motion_texts(bench: Workbench, quarters: list[Quarter]) -> Widened:
    if bench.orders.retry_texts == "recent":
        quarters = sorted({*quarters, *quarters_with_missing_texts(bench.db)})
    with open_text_cache(bench.settings.cache_dir) as cache:
        rows = build_motion_texts(bench.db, bench.source, cache, quarters, bench.orders.retry_texts)
    return Widened({"motion_texts": rows}, quarters)


@table_asset(*FACTS, group="chamber")
def chamber_facts(bench: Workbench, _: list[Quarter]) -> dict[str, Rows]:
    return {
        table.name: typed_rows(table, [fact._asdict() for fact in getattr(bench.chamber, table.name)])
        for table in FACTS
    }
