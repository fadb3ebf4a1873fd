"""Turns a quarter's decisions into rows of `motions`."""

import logging
from datetime import date
from typing import Any

import orjson
import pyarrow as pa

from parliament_assets.chamber.model import Chamber
from parliament_assets.ingest.cases import case_columns, main_case, trimmed
from parliament_assets.ingest.votes import read_votes, tally
from parliament_assets.quarters import Quarter, dutch_date
from parliament_assets.sources.odata.shapes import ShapeError
from parliament_assets.sources.protocol import Record, Source
from parliament_assets.warehouse.tables.records import MOTIONS
from parliament_assets.warehouse.writing import typed_rows

log = logging.getLogger(__name__)
OUTCOME_PREFIX = "Stemmen - "
IS_ADOPTED = {"aangenomen": True, "verworpen": False, "niet aangenomen": False}


def fetch_motions(source: Source, chamber: Chamber, quarter: Quarter) -> pa.Table:
    decisions = source.decisions(quarter)
    documents = source.documents(sorted({case["Id"] for case in map(main_case, decisions) if case}))
    try:
        rows = [_motion(decision, documents, chamber) for decision in decisions if quarter_of(decision) == quarter]
        return typed_rows(MOTIONS, _without_doubles(sorted(rows, key=lambda row: (row["date"], row["motion_id"]))))
    except (TypeError, ValueError, AttributeError) as error:
        raise ShapeError(f"The API has changed shape: a value in {quarter} is of another type ({error}).") from error


def quarter_of(decision: Record) -> Quarter | None:
    """None if the decision is no vote taken: it has no vote rows, or no sitting."""
    day = _sitting_day(decision)
    return Quarter.of(day) if day and decision["Stemming"] and not decision["Verwijderd"] else None


def _sitting_day(decision: Record) -> date | None:
    sitting = decision["Agendapunt"] and decision["Agendapunt"]["Activiteit"]
    return dutch_date(sitting["Datum"]) if sitting and sitting["Datum"] else None


def _motion(decision: Record, documents: dict[str, list[Record]], chamber: Chamber) -> dict[str, Any]:
    votes, item, case = read_votes(decision, chamber), decision["Agendapunt"], main_case(decision)
    about = case_columns(case, documents.get(case["Id"], []), chamber) if case else {}
    declared = decision["BesluitSoort"] or ""
    outcome = declared.removeprefix(OUTCOME_PREFIX).strip() if declared.startswith(OUTCOME_PREFIX) else None
    records = (decision, item, item["Activiteit"], *decision["Zaak"], *decision["Stemming"])
    return about | {
        "motion_id": decision["Id"],
        "window_id": str(quarter_of(decision)),
        "date": _sitting_day(decision),
        "case_ids": sorted(case["Id"] for case in decision["Zaak"]),
        "title": about.get("title") or trimmed(item["Onderwerp"]),
        "outcome": outcome,
        "is_adopted": IS_ADOPTED.get(outcome or ""),
        "decision_text": trimmed(decision["BesluitTekst"]),
        "is_roll_call": all(vote["mp_id"] for vote in votes),
        "seats_for": tally(votes, "voor"),
        "seats_against": tally(votes, "tegen"),
        "seats_absent": tally(votes, "afwezig"),
        "voting_results": orjson.dumps(votes).decode(),
        "files": about.get("files", []),
        "source_ids": sorted({record["Id"] for record in records}.union(about.get("source_ids", ()))),
    }


def _without_doubles(rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """A motion is voted on whole, so the same result twice on one day is one vote published twice."""
    kept: dict[object, dict[str, Any]] = {}
    for row in rows:
        is_motion = row.get("kind") == "motion"
        same = (*row["case_ids"], row["date"], row["outcome"], row["voting_results"]) if is_motion else row["motion_id"]
        if (first := kept.setdefault(same, row)) is not row:
            log.warning("Decision %s repeats decision %s; it counts once.", row["motion_id"], first["motion_id"])
            first["source_ids"] = sorted({*first["source_ids"], *row["source_ids"]})
    return list(kept.values())
