"""The facts about one chamber, real or fictional. Each list becomes the table of the same name."""

import datetime
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple


class Party(NamedTuple):
    party: str
    name: str
    colour: str
    side: Literal["left", "right"] | None
    pole: Literal["up", "down"] | None
    source: str


class Spelling(NamedTuple):
    spelling: str
    party: str
    source: str


class Succession(NamedTuple):
    date: datetime.date
    kind: Literal["rename", "merger", "split"]
    predecessor: str
    successor: str
    source: str


class CabinetParty(NamedTuple):
    cabinet: str
    party: str
    first_day: datetime.date
    last_day: datetime.date | None
    fell_on: datetime.date | None
    source: str


class Election(NamedTuple):
    date: datetime.date
    installed_on: datetime.date
    source: str


@dataclass(frozen=True)
class Chamber:
    name: str
    is_fictional: bool
    parties: list[Party]
    spellings: dict[str, str]
    party_lineage: list[Succession]
    cabinet_parties: list[CabinetParty]
    elections: list[Election]

    @cached_property
    def _short_names(self) -> dict[str, str]:
        known = {party.party: party.party for party in self.parties} | self.spellings
        return {spelling.casefold(): party for spelling, party in known.items()}

    def short_name(self, spelling: str) -> str:
        """The one spelling of a party. An unknown party keeps its own."""
        return self._short_names.get((spelling := spelling.strip()).casefold(), spelling)
