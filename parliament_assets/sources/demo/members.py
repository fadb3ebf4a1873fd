"""The invented members, and who sits for which party when."""

import random
from collections.abc import Iterator
from datetime import date
from itertools import islice, product
from typing import NamedTuple

from parliament_assets.quarters import Quarter
from parliament_assets.sources.demo.history import MERGED, MERGING, History
from parliament_assets.sources.demo.words import words

REBELLIOUS_PARTIES = ("Zwaan", "Havik", "Merel")
REELECTED_SHARE = 0.7


class Member(NamedTuple):
    number: int
    first_name: str
    infix: str | None
    surname: str

    @property
    def initials(self) -> str:
        return f"{self.first_name[0]}."

    @property
    def listed_name(self) -> str:
        """As on a vote: 'Wolkenveer, A. van'."""
        return f"{self.surname}, {self.initials} {self.infix or ''}".strip()

    @property
    def signature(self) -> str:
        """As in a title and under a motion: 'Van Wolkenveer'."""
        return f"{(self.infix or '').capitalize()} {self.surname}".strip()


class SeatTerm(NamedTuple):
    member: Member
    party: str
    first_day: date
    last_day: date | None


Benches = dict[str, list[Member]]


class Roster:
    def __init__(self, history: History, seed: int) -> None:
        newcomers = _invent_members(random.Random(seed))
        start = {party: list(islice(newcomers, seats)) for party, seats in history.seats(history.first).items()}
        merged = {party: start.get(party, []) for party in history.seats(history.merger)}
        merged[MERGED] = [member for party in MERGING for member in start[party]]
        elected = {}
        for party, seats in history.seats(history.election).items():
            staying = merged.get(party, [])[: round(REELECTED_SHARE * seats)]
            elected[party] = [*staying, *islice(newcomers, seats - len(staying))]
        self._eras = {history.first: start, history.merger: merged, history.election: elected}
        self.rebels = [start[party][1] for party in REBELLIOUS_PARTIES]

    def benches(self, quarter: Quarter) -> Benches:
        """The members of each seated party, in the order of `History.seats`."""
        return self._eras[max(start for start in self._eras if start <= quarter)]

    def terms(self) -> list[SeatTerm]:
        """Each member's unbroken period in a party."""
        last_days = [*((start - 1).last_day for start in list(self._eras)[1:]), None]
        terms: dict[tuple[Member, str], SeatTerm] = {}
        for (start, benches), last_day in zip(self._eras.items(), last_days, strict=True):
            for party, members in benches.items():
                for member in members:
                    term = terms.get((member, party), SeatTerm(member, party, start.first_day, None))
                    terms[member, party] = term._replace(last_day=last_day)
        return list(terms.values())


def _invent_members(rng: random.Random) -> Iterator[Member]:
    lists = words().common
    surnames = [start + end for start, end in product(lists["surname_start"], lists["surname_end"])]
    rng.shuffle(surnames)
    for number, surname in enumerate(surnames):
        yield Member(number, rng.choice(lists["first_name"]), rng.choice(lists["infix"]) or None, surname)
