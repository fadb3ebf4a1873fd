"""One quarter's business: what was put to the vote, by whom, and how each party and member voted."""

from datetime import date, timedelta
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from parliament_assets.quarters import Quarter
from parliament_assets.sources.demo.history import History
from parliament_assets.sources.demo.members import Benches, Member, Roster
from parliament_assets.sources.demo.votes import ABSENT, FOR, SITTINGS, draw_party_votes
from parliament_assets.sources.demo.words import words


class Kind(StrEnum):
    MOTION = "Motie"
    AMENDMENT = "Amendement"
    BILL = "Wetgeving"


KIND_SHARES = {Kind.MOTION: 0.92, Kind.AMENDMENT: 0.06, Kind.BILL: 0.02}
ROLL_CALL_SHARE = 0.03
DISSENT_SHARE = 0.004  # of the shows of hands
AMENDED_SHARE = 0.06  # of the motions that follow one of the same party, topic and tenor
UNPUBLISHED_SHARE = 0.02
MEMBER_ABSENCE, MEMBER_DISSENT, REBEL_DISSENT = 0.04, 0.002, 0.35  # in a roll call


class Seated(NamedTuple):
    member: Member
    party: str


class Proposal(NamedTuple):
    serial: int  # counts on through all quarters, from 1
    day: date
    kind: Kind
    topic: str
    is_expansive: bool
    submitters: list[Seated]
    advice: str | None  # of the cabinet
    replaces: int | None  # the serial of the motion that this is an amended version of
    has_document: bool
    is_roll_call: bool
    party_votes: dict[str, int]
    member_votes: dict[Seated, int]  # everyone in a roll call; in a show of hands only a dissenter


def draw_agenda(history: History, roster: Roster, quarter: Quarter, serials: range, seed: int) -> list[Proposal]:
    rng = np.random.default_rng([seed, quarter.year, quarter.number])
    benches, topics, count = roster.benches(quarter), list(words().topics), len(serials)
    coalition, days = history.coalition(quarter), _draw_sitting_days(rng, quarter)
    drawn = draw_party_votes(rng, list(history.positions(quarter).values()), count, len(days))
    kinds = rng.choice(list(KIND_SHARES), count, p=list(KIND_SHARES.values()))

    proposals = []
    amendable: dict[tuple[str, str, bool], Proposal] = {}
    for serial, kind, sitting, topic, is_expansive, votes, dice in zip(
        serials, map(Kind, kinds), *(column.tolist() for column in drawn), rng.random((count, 8)).tolist(), strict=True
    ):
        roll_call, dissent, amended, unpublished, *submitter_dice = dice
        party_votes = dict(zip(benches, votes, strict=True))
        submitters = [] if kind is Kind.BILL else _pick_submitters(benches, party_votes, *submitter_dice)
        proposal = Proposal(
            serial=serial,
            day=days[sitting],
            kind=kind,
            topic=topics[topic],
            is_expansive=is_expansive,
            submitters=submitters,
            advice=None if kind is Kind.BILL else _advise(coalition, party_votes),
            replaces=None,
            has_document=kind is Kind.MOTION and unpublished > UNPUBLISHED_SHARE,
            is_roll_call=roll_call < ROLL_CALL_SHARE,
            party_votes=party_votes,
            member_votes={},
        )
        if proposal.is_roll_call:
            proposal.member_votes.update(_call_roll(rng, benches, party_votes, roster.rebels))
        elif dissent < DISSENT_SHARE:
            proposal.member_votes.update(_dissent(benches, party_votes, roster.rebels[serial % len(roster.rebels)]))
        if kind is Kind.MOTION:
            tenor = (submitters[0].party, proposal.topic, is_expansive)
            if amended < AMENDED_SHARE and (original := amendable.pop(tenor, None)):
                proposal = proposal._replace(replaces=original.serial, submitters=original.submitters[:1])
            else:
                amendable[tenor] = proposal
        proposals.append(proposal)
    return proposals


def _draw_sitting_days(rng: np.random.Generator, quarter: Quarter) -> list[date]:
    """Tuesdays to Thursdays, outside the quarter's first and last week."""
    days = (quarter.first_day + timedelta(days=offset) for offset in range(7, 84))
    midweek = [day for day in days if day.weekday() in (1, 2, 3)]
    return sorted(midweek[i] for i in rng.choice(len(midweek), rng.choice(SITTINGS), replace=False))


def _pick_submitters(benches: Benches, party_votes: dict[str, int], *dice: float) -> list[Seated]:
    """One or two members of parties in favour."""
    how_many, member_die, *party_dice = dice
    in_favour = [party for party, vote in party_votes.items() if vote == FOR]
    parties = dict.fromkeys(in_favour[int(die * len(in_favour))] for die in party_dice[: 1 + (how_many < 0.4)])
    return [Seated(benches[party][int(member_die * len(benches[party]))], party) for party in parties]


def _advise(coalition: tuple[str, ...], party_votes: dict[str, int]) -> str:
    return "Oordeel Kamer" if sum(party_votes[party] for party in coalition) > 0 else "Ontraden"


def _call_roll(
    rng: np.random.Generator, benches: Benches, party_votes: dict[str, int], rebels: list[Member]
) -> dict[Seated, int]:
    votes = {}
    for party, members in benches.items():
        for member, (absence, dissent) in zip(members, rng.random((len(members), 2)).tolist(), strict=True):
            dissents = dissent < (REBEL_DISSENT if member in rebels else MEMBER_DISSENT)
            vote = -party_votes[party] if dissents else party_votes[party]
            votes[Seated(member, party)] = ABSENT if absence < MEMBER_ABSENCE else vote
    return votes


def _dissent(benches: Benches, party_votes: dict[str, int], rebel: Member) -> dict[Seated, int]:
    return {Seated(rebel, party): -vote for party, vote in party_votes.items() if vote and rebel in benches[party]}
