"""Turns a quarter's decisions into rows of `motions`."""

from collections.abc import Sequence
from datetime import date

import orjson
import pyarrow as pa
from duckdb import DuckDBPyRelation

from parliament_assets.chamber.model import Chamber
from parliament_assets.ingest.cases import case_columns, main_case, trimmed
from parliament_assets.ingest.members import SeatPeriod, parties_on, seat_periods
from parliament_assets.ingest.order import AgendaPlace, TakenVote, numbered_rows
from parliament_assets.ingest.results import IS_ADOPTED, declared_count, declared_outcome
from parliament_assets.ingest.votes import CHOICES, members_without_party, read_votes, tally
from parliament_assets.quarters import Quarter, dutch_date
from parliament_assets.sources.odata.shapes import DECISION, DOCUMENT, ShapeError
from parliament_assets.sources.odata.values import FEWEST_FOR_A_CHANGE, checked
from parliament_assets.sources.protocol import Record, Source
from parliament_assets.warehouse.reading import sql_string
from parliament_assets.warehouse.tables.records import MOTIONS
from parliament_assets.warehouse.writing import typed_rows


def fetch_motions(source: Source, chamber: Chamber, quarter: Quarter) -> pa.Table:
    decisions = [row for row in checked(DECISION, source.decisions(quarter)) if quarter_of(row) == quarter]
    _require_known_choices(decisions, quarter)
    documents = source.documents(sorted({case["Id"] for case in map(main_case, decisions) if case}), quarter)
    usable = set(map(id, checked(DOCUMENT, [document for listed in documents.values() for document in listed])))
    documents = {case_id: [row for row in listed if id(row) in usable] for case_id, listed in documents.items()}
    seats = seat_periods(source.seats(), chamber) if any(map(members_without_party, decisions)) else []
    return typed_rows(MOTIONS, numbered_rows([_taken(row, documents, seats, chamber) for row in decisions]))


def quarter_of(decision: Record) -> Quarter | None:
    """None if the decision is no vote taken: it has no vote rows, or no sitting with a date."""
    day = sitting_day(decision)
    return Quarter.of(day) if day and decision["Stemming"] and not decision["Verwijderd"] else None


def each_once(motions: DuckDBPyRelation) -> DuckDBPyRelation:
    """A decision that moves while its two quarters are read is in both. The next refresh sees the move."""
    doubled = motions.aggregate("motion_id, max(window_id), count(*) as copies", "motion_id").filter("copies > 1")
    kept = {motion_id: sql_string(f"{motion_id} {window_id}") for motion_id, window_id, _ in doubled.fetchall()}
    if not kept:
        return motions
    ids, pairs = ", ".join(map(sql_string, kept)), ", ".join(kept.values())
    return motions.filter(f"motion_id not in ({ids}) or motion_id || ' ' || window_id in ({pairs})")


def sitting_day(decision: Record) -> date | None:
    sitting = decision["Agendapunt"] and decision["Agendapunt"]["Activiteit"]
    return dutch_date(sitting["Datum"]) if sitting else None


def _require_known_choices(decisions: Sequence[Record], quarter: Quarter) -> None:
    """A vote of an unknown kind counts as not cast, which must not quietly empty a whole quarter."""
    unread = sum(
        2 * sum(vote["Soort"] not in CHOICES for vote in row["Stemming"]) > len(row["Stemming"]) for row in decisions
    )
    if unread >= FEWEST_FOR_A_CHANGE and 2 * unread > len(decisions):
        raise ShapeError(
            f"The API has changed shape: most votes of {quarter} are none of {', '.join(map(str, CHOICES))}."
        )


def _taken(
    decision: Record, documents: dict[str, list[Record]], seats: list[SeatPeriod], chamber: Chamber
) -> TakenVote:
    item, day, about = decision["Agendapunt"], sitting_day(decision), case_columns(decision, documents, chamber)
    assert day
    unlabelled = members_without_party(decision)
    own_seats = [seat for seat in seats if seat.mp_id in unlabelled]
    votes = read_votes(decision, chamber, parties_on(day, own_seats))
    text = trimmed(decision["BesluitTekst"])
    outcome = declared_outcome(decision["BesluitSoort"], text)
    is_adopted, seats_for, seats_against = IS_ADOPTED.get(outcome or ""), tally(votes, "voor"), tally(votes, "tegen")
    declared = declared_count(text, is_adopted, (seats_for or 0, seats_against or 0)) or (None, None)
    records = (decision, item, item["Activiteit"], *decision["Zaak"], *decision["Stemming"])
    source_ids = {record["Id"] for record in records}.union(
        about["source_ids"], unlabelled, *(seat.source_ids for seat in own_seats)
    )
    row = about | {
        "motion_id": decision["Id"],
        "window_id": str(Quarter.of(day)),
        "date": day,
        "title": about.get("title") or trimmed(item["Onderwerp"]),
        "outcome": outcome,
        "is_adopted": is_adopted,
        "decision_text": text,
        "is_roll_call": all(vote["mp_id"] for vote in votes),
        "seats_for": seats_for,
        "seats_against": seats_against,
        "seats_absent": tally(votes, "afwezig"),
        "declared_for": declared[0],
        "declared_against": declared[1],
        "voting_results": orjson.dumps(votes).decode(),
        "source_ids": sorted(source_ids),
    }
    return TakenVote(row, votes, AgendaPlace.of(decision))
