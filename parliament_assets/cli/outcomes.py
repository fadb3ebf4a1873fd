"""How a table words the result of a vote. CSV and JSON keep the source's Dutch, and both counts."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from parliament_assets.queries.cohesion import Rebellion
    from parliament_assets.queries.controversy import CloseVote
    from parliament_assets.queries.majorities import Outcomes
    from parliament_assets.queries.motions import Motion
    from parliament_assets.queries.votes import ListedVote, VoteColumns

IN_ENGLISH = {
    "aangenomen": "adopted",
    "verworpen": "rejected",
    "niet aangenomen": "not adopted",
    "gestaakt": "tied",
    "aangehouden": "held over",
    "uitstellen": "postponed",
}
ON_CONTRADICTION = "* The declared outcome contradicts the tally. The outcome stands; quote the tally with care."


class Result(NamedTuple):
    """What the wording of a vote depends on."""

    outcome: str | None
    count_for: int | None
    count_against: int | None
    contradicts_tally: bool
    differs_from_declared: bool


def results_of(found: "VoteColumns") -> tuple[list[str], list[str]]:
    """`with_count` of each vote, and their footnotes."""
    results = list(zip(*(found.facts[name] for name in Result._fields), strict=True))
    texts = {result: with_count(Result(*result)) for result in set(results)}
    marked = (found.vote(row) for row, result in enumerate(results) if result[-1] or result[-2])
    return list(map(texts.__getitem__, results)), list(filter(None, map(footnote, marked)))


def worded(vote: "Motion | CloseVote | ListedVote | Result") -> str:
    """The outcome, with the mark of its footnote if it has one."""
    mark = "†" if vote.differs_from_declared else "*" * vote.contradicts_tally
    return IN_ENGLISH.get(vote.outcome or "", vote.outcome or "no outcome") + mark


def with_count(vote: "Motion | ListedVote | Result") -> str:
    return f"{worded(vote)} {vote.count_for}-{vote.count_against}" if vote.count_for is not None else worded(vote)


def summed_up(outcomes: "Outcomes") -> str:
    """As in: 7 adopted, 4 rejected; 2 unanimous."""
    counts = [f"{outcomes.count_adopted:,} adopted", f"{outcomes.count_rejected:,} rejected"]
    counts += [f"{outcomes.count_undecided:,} tied or undecided"] * bool(outcomes.count_undecided)
    unanimous = f"; {outcomes.count_unanimous:,} unanimous" if outcomes.count_unanimous else ""
    return ", ".join(counts) + unanimous


def doubts_on(dissent: "Sequence[Rebellion]") -> list[str]:
    """Why a vote against a party's line may be no rebellion."""
    doubts = []
    for vote in dissent:
        name = vote.case_number or f"a vote of {vote.date}"
        if vote.is_on_presidium:
            doubts.append("On the Presidium's own business, the Speaker votes as its chair.")
        if vote.differs_from_declared:
            doubts.append(f"The votes recorded on {name} differ from the declared count: check it before quoting.")
    return list(dict.fromkeys(doubts))


def footnote(vote: "Motion | CloseVote | ListedVote") -> str | None:
    if vote.differs_from_declared:
        return (
            f"† On {vote.case_number or f'a vote of {vote.date}'} the Kamer declared "
            f"{vote.count_for}-{vote.count_against}; "
            f"the recorded votes add up to {vote.seats_for}-{vote.seats_against}."
        )
    return ON_CONTRADICTION if vote.contradicts_tally else None
