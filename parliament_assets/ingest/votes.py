"""Reads the vote rows of one decision, and works out how many seats each counts for."""

import logging
from collections import Counter
from collections.abc import Mapping
from typing import Literal, TypedDict

from parliament_assets.chamber.model import Chamber
from parliament_assets.ingest.cases import party_named
from parliament_assets.ingest.results import CHAMBER_SEATS
from parliament_assets.quarters import moment_of
from parliament_assets.sources.protocol import Record

log = logging.getLogger(__name__)
Choice = Literal["voor", "tegen", "afwezig"]
CHOICES: dict[str | None, Choice] = {"Voor": "voor", "Tegen": "tegen", "Niet deelgenomen": "afwezig"}


class Vote(TypedDict):
    """An element of `motions.voting_results`."""

    actor: str | None
    party: str | None
    mp_id: str | None
    vote: Choice
    party_size: int | None
    seats: int | None
    is_mistake: bool


def members_without_party(decision: Record) -> set[str]:
    return {row["Persoon_Id"] for row in decision["Stemming"] if not (row["ActorFractie"] or "").strip()} - {None}


def read_votes(decision: Record, chamber: Chamber, seated: Mapping[str, str | None]) -> list[Vote]:
    """One vote per actor, in a fixed order. `seated` has the party of members whose row names none."""
    rows = decision["Stemming"]
    votes = _by_actor(rows, chamber, seated)
    if len(votes) < len(rows):
        log.warning("Decision %s lists some votes twice; the newest of each counts.", decision["Id"])
        votes = _by_actor(sorted(rows, key=_age), chamber, seated)
    if unknown := {row["Soort"] for row in rows} - CHOICES.keys():
        log.warning("Decision %s has votes of unknown kind %s; they count as not cast.", decision["Id"], unknown)
    # A party's row keeps its full size when some of its members have rows of their own.
    members = Counter(vote["party"] for vote in votes.values() if vote["mp_id"])
    for party, count in members.items():
        if (own := votes.get((party or "", ""))) and own["seats"] is not None:
            own["seats"] = max(own["seats"] - count, 0)
    return sorted(
        votes.values(), key=lambda vote: (vote["party"] or "", vote["mp_id"] or "", vote["vote"], vote["seats"] or 0)
    )


def tally(votes: list[Vote], choice: Choice) -> int | None:
    """None if the source leaves out the size of a party that made this choice."""
    seats = [vote["seats"] for vote in votes if vote["vote"] == choice]
    return None if None in seats else sum(filter(None, seats))


def _by_actor(rows: list[Record], chamber: Chamber, seated: Mapping[str, str | None]) -> dict[tuple[str, str], Vote]:
    votes: dict[tuple[str, str], Vote] = {}
    for row in rows:
        mp_id, size = row["Persoon_Id"], row["FractieGrootte"]
        party = party_named(chamber, row["ActorFractie"], seated.get(mp_id) if mp_id else row["ActorNaam"])
        if size is not None and not 0 <= size <= CHAMBER_SEATS:
            log.warning("Vote row %s gives its party %d seats, which is not used.", row["Id"], size)
            size = None
        votes[("", mp_id) if mp_id else (party or row["Id"], "")] = {
            "actor": row["ActorNaam"],
            "party": party,
            "mp_id": mp_id,
            "vote": CHOICES.get(row["Soort"], "afwezig"),
            "party_size": size,
            "seats": 1 if mp_id else size,
            "is_mistake": bool(row["Vergissing"]),
        }
    return votes


def _age(row: Record) -> tuple[float, str]:
    stamp = moment_of(row["ApiGewijzigdOp"])
    return stamp.timestamp() if stamp else 0, row["Id"]
