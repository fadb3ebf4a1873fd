"""What the source says, and the facts about the chamber that ship with the package."""

from parliament_assets.ingest.members import build_mp_metadata
from parliament_assets.orchestration.runs.intake import take_in_motions, take_in_seats
from parliament_assets.orchestration.runs.run import Built, Run
from parliament_assets.orchestration.runs.texts import take_in_texts
from parliament_assets.orchestration.table_assets import table_asset
from parliament_assets.quarters import Quarter
from parliament_assets.warehouse.tables import records
from parliament_assets.warehouse.writing import Rows, typed_rows

FACTS = (records.PARTIES, records.PARTY_LINEAGE, records.CABINET_PARTIES, records.ELECTIONS)


# What reads the source goes first, so that the other steps know whether there is anything to do.
@table_asset(records.MOTIONS, group="records", priority=3)
def motions(run: Run, quarters: list[Quarter]) -> Built:
    rows, quarters = take_in_motions(run, quarters)
    return Built({"motions": [rows]}, quarters)


@table_asset(records.MP_METADATA, group="records")
def mp_metadata(run: Run, _: list[Quarter]) -> dict[str, Rows]:
    return {"mp_metadata": build_mp_metadata(run.db, take_in_seats(run))}


@table_asset(records.MOTION_TEXTS, group="records", priority=2)
def motion_texts(run: Run, quarters: list[Quarter]) -> dict[str, Rows]:
    return {"motion_texts": take_in_texts(run, quarters)}


@table_asset(*FACTS, group="chamber")
def chamber_facts(run: Run, _: list[Quarter]) -> dict[str, Rows]:
    return {
        table.name: typed_rows(table, [fact._asdict() for fact in getattr(run.chamber, table.name)]) for table in FACTS
    }
