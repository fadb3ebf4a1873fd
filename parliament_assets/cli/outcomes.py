"""How a table words the result of a vote. CSV and JSON keep the source's Dutch, and both counts."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from parliament_assets.queries.controversy import CloseVote
    from parliament_assets.queries.motions import Motion

IN_ENGLISH = {
    "aangenomen": "adopted",
    "verworpen": "rejected",
    "niet aangenomen": "not adopted",
    "gestaakt": "tied",
    "aangehouden": "held over",
    "uitstellen": "postponed",
}
ON_CONTRADICTION = "* The declared outcome contradicts the tally. The outcome stands; quote the tally with care."


def worded(vote: "Motion | CloseVote") -> str:
    """The outcome, with the mark of its footnote if it has one."""
    return IN_ENGLISH.get(vote.outcome or "", vote.outcome or "no outcome") + (footnote(vote) or "")[:1]


def footnote(vote: "Motion | CloseVote") -> str | None:
    if vote.differs_from_declared:
        return (
            f"† On {vote.case_number or f'a vote of {vote.date}'} the Kamer declared "
            f"{vote.count_for}-{vote.count_against}; "
            f"the recorded votes add up to {vote.seats_for}-{vote.seats_against}."
        )
    return ON_CONTRADICTION if vote.contradicts_tally else None
