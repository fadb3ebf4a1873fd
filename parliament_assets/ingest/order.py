"""Puts the votes of a day in the order in which they were taken, and counts one that was published twice once."""

import logging
from collections import defaultdict
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from parliament_assets.ingest.results import words_beside_result
from parliament_assets.ingest.votes import Vote
from parliament_assets.quarters import dutch_date, moment_of
from parliament_assets.sources.protocol import Record

log = logging.getLogger(__name__)


class AgendaPlace(NamedTuple):
    start: float  # of the sitting
    sitting_id: str
    item_number: int | None
    item_id: str
    number: int | None  # within the item

    @classmethod
    def of(cls, decision: Record) -> "AgendaPlace":
        item = decision["Agendapunt"]
        sitting = item["Activiteit"]
        is_timed = dutch_date(sitting["Aanvangstijd"]) == dutch_date(sitting["Datum"])
        start = moment_of(sitting["Aanvangstijd" if is_timed else "Datum"])
        number = decision["AgendapuntZaakBesluitVolgorde"]
        return cls(start.timestamp() if start else 0, sitting["Id"], item["Volgorde"], item["Id"], number)


class TakenVote(NamedTuple):
    row: dict[str, Any]  # of `motions`
    votes: list[Vote]
    place: AgendaPlace


def numbered_rows(taken: list[TakenVote]) -> list[dict[str, Any]]:
    """Each vote once, with its `day_order`."""
    ordered = sorted(_without_doubles(taken), key=_agenda_order)
    slots_by_case = defaultdict(list)
    for slot, (row, *_) in enumerate(ordered):
        slots_by_case[row["date"], row.get("case_id") or row["motion_id"]].append(slot)
    for slots in slots_by_case.values():
        if len(slots) > 1:
            for slot, vote in zip(slots, _in_order_on_one_case([ordered[slot] for slot in slots]), strict=True):
                ordered[slot] = vote
    days = groupby((vote.row for vote in ordered), key=lambda row: row["date"])
    return [row | {"day_order": number} for _, rows in days for number, row in enumerate(rows, 1)]


def _agenda_order(vote: TakenVote) -> tuple[Any, ...]:
    row, place = vote.row, vote.place
    paper = row.get("dossier") or "", row.get("paper_number") or 0, row.get("case_number") or ""
    return row["date"], place.start, place.item_number or 0, place.number or 0, *paper, row["motion_id"]


def _in_order_on_one_case(votes: list[TakenVote]) -> list[TakenVote]:
    """Unless the agenda tells: a decision follows a tie, a roll call a show of hands, and adoption comes last."""
    _, sittings, item_numbers, items, numbers = map(set, zip(*(vote.place for vote in votes), strict=True))
    # Numbers can be compared only within one sitting, or one item.
    by_item, by_number = len(sittings) == 1 and None not in item_numbers, len(items) == 1 and None not in numbers

    def order(vote: TakenVote) -> tuple[Any, ...]:
        row, place = vote.row, vote.place
        told = place.start, by_item and place.item_number, by_number and place.number
        return *told, row["is_adopted"] is not None, row["is_roll_call"], bool(row["is_adopted"]), row["motion_id"]

    return sorted(votes, key=order)


def _without_doubles(taken: list[TakenVote]) -> list[TakenVote]:
    """Of doubles, the one to which a declared mistake or count was added stands."""

    def preference(vote: TakenVote) -> tuple[Any, ...]:
        mistakes = sum(cast["is_mistake"] for cast in vote.votes)
        return -mistakes, vote.row["declared_for"] is None, vote.row["motion_id"]

    alike = defaultdict(list)
    for vote in taken:
        alike[_subject(vote), vote.row["date"], vote.row["outcome"]].append(vote)
    kept: list[TakenVote] = []
    for votes in alike.values():
        by_ballot: dict[object, TakenVote] = {}
        for vote in sorted(votes, key=preference) if len(votes) > 1 else votes:
            ballot = tuple(map(itemgetter("party", "mp_id", "vote"), vote.votes))
            if (first := by_ballot.setdefault(ballot, vote).row) is not vote.row:
                log.warning(
                    "Decision %s repeats decision %s; it counts once.", vote.row["motion_id"], first["motion_id"]
                )
                first["source_ids"] = sorted({*first["source_ids"], *vote.row["source_ids"]})
        kept += by_ballot.values()
    return kept


def _subject(vote: TakenVote) -> object:
    """What was voted on. A motion is voted on whole, and so is an amendment unless the clerk names a part.

    A bill can have several votes that nothing but their place on the agenda tells apart.
    """
    row, place = vote.row, vote.place
    cases = tuple(row["case_ids"])
    if row.get("kind") == "motion":
        return cases
    part = words_beside_result(row["decision_text"])
    if row.get("kind") == "amendment":
        return cases, part
    return (cases, part, place.item_id, place.number) if cases and place.number is not None else row["motion_id"]
