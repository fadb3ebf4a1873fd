"""Follows parties through renames, mergers and splits."""

import datetime
from collections.abc import Collection
from typing import NamedTuple

from duckdb import DuckDBPyConnection

KINDS = ("same", "rename", "merger", "split")  # a path over several takes the name of its loosest link


class Link(NamedTuple):
    kind: str
    predecessor: str
    successor: str
    date: datetime.date = datetime.date.min  # an undated link has always held


class Lineage(NamedTuple):
    links: list[Link]  # in order of date

    def until(self, day: datetime.date) -> "Lineage":
        """As it stood on that day. A party cannot come from one that it joins later."""
        return Lineage([link for link in self.links if link.date <= day])

    def origins(self, party: str, among: Collection[str]) -> dict[str, str]:
        """Those of `among` that the party is or comes from, each with the kind of its closest link.

        A path runs back in time. One that left a merger again under its own name does not come from its partners.
        """
        if party in among:
            return {party: "same"}
        found: dict[str, str] = {}
        for link in self._into(party):
            earlier = self._without(link).until(link.date)
            if any(other.kind == "merger" and other.predecessor == party for other in earlier._into(link.predecessor)):
                earlier = Lineage([])
            for origin, kind in earlier.origins(link.predecessor, among).items():
                loosest = max(link.kind, kind, key=KINDS.index)
                found[origin] = min(found.get(origin, loosest), loosest, key=KINDS.index)
        return found

    def track(self, party: str) -> str:
        """Its latest name, through renames and mergers. One that came back under its own name keeps that."""
        for at, link in enumerate(self.links):
            has_returned = any(later.successor == party for later in self.links[at + 1 :])
            if link.predecessor == party and link.kind != "split" and not has_returned:
                since = [other for other in self._without(link).links if other.date >= link.date]
                return Lineage(since).track(link.successor)
        return party

    def name_on(self, party: str, day: datetime.date) -> str:
        """After the renames up to that day."""
        for link in self.until(day).links:
            if link.kind == "rename" and link.predecessor == party:
                party = link.successor
        return party

    def selves(self, party: str, among: Collection[str], loosest: str = "merger") -> list[str]:
        """Those of `among` that are the party under an earlier or later name, by links up to the `loosest` kind."""

        def became(earlier: str, later: str) -> bool:
            return self.origins(later, [earlier]).get(earlier) in KINDS[: KINDS.index(loosest) + 1]

        close = [link for link in self.links if KINDS.index(link.kind) <= KINDS.index(loosest)]
        linked = {name for link in close for name in (link.predecessor, link.successor)}
        others = {name for name in among if name in linked} if party in linked else set()
        return [n for n in among if n == party or (n in others and (became(n, party) or became(party, n)))]

    def _into(self, party: str) -> list[Link]:
        return [link for link in self.links if link.successor == party]

    def _without(self, link: Link) -> "Lineage":
        """A party may return to an old name, so a path takes each link once."""
        return Lineage([other for other in self.links if other != link])


def read_lineage(db: DuckDBPyConnection) -> Lineage:
    query = """
        select kind, predecessor, successor, coalesce(date, date '0001-01-01') as day
        from party_lineage order by day, predecessor, successor"""
    return Lineage([Link(*row) for row in db.sql(query).fetchall()])
