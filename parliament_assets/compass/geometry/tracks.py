"""All actors' daily positions over a run of periods: who turned when, and who moved between two stretches."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from parliament_assets.compass.geometry.breaks import Break, find_breaks
from parliament_assets.compass.geometry.choices import Choices, Floats, Indices
from parliament_assets.compass.geometry.daily import Series, combine, daily_series
from parliament_assets.compass.geometry.own_move import MIN_DAYS, is_own_move
from parliament_assets.compass.geometry.regions import Step, step

YEAR = 365
REFERENCE_DAYS = 3 * YEAR
MIN_DISTANCE = 0.13  # a shorter step is too often the work of a new agenda
# On top of the noise, for what a new agenda does to one who stands still. Read without its own votes, it shifts more.
ALLOWANCE, ECHO_ALLOWANCE = 0.07, 0.09
MIN_GUIDES = 4  # actors to read the votes by, once others are left out


class Sittings(NamedTuple):
    """One period's contested votes."""

    actors: list[str]
    xy: Floats
    choices: Choices
    days: Indices


class Comparison(NamedTuple):
    """The days from `first` up to `day`, against those from `day` through `last`."""

    actors: list[str]  # the actor, and then any that merged into it
    first: int
    day: int
    last: int

    def stretches(self, series: dict[str, Series]) -> tuple[Series, Series]:
        parts = [series[actor] for actor in self.actors if actor in series]
        whole = parts[0] if len(parts) == 1 else combine(parts)
        return whole.between(self.first, self.day - 1), whole.between(self.day, self.last)

    def step(self, series: dict[str, Series]) -> Step:
        before, after = self.stretches(series)
        return step(before.estimate(), after.estimate())

    def is_own_move(self, series: dict[str, Series], allowance: float) -> bool:
        others = (own for actor, own in series.items() if actor not in self.actors)
        return is_own_move(*self.stretches(series), others, allowance)


class Tracks:
    """A period's own positions bend with its agenda, so votes are read against the positions of the years around it.

    `expected` has days per actor, as for `find_breaks`.
    """

    def __init__(self, periods: Sequence[Sittings], expected: dict[str, list[int]]) -> None:
        on_compass = _series(periods)
        self._periods = list(_against_references(periods, on_compass, []))
        self.series = _series(self._periods)
        breaks = [
            (Comparison([actor], int(at.before.days[0]), int(at.after.days[0]), int(at.after.days[-1])), at)
            for actor, own in self.series.items()
            for part in _unbroken(own)
            for at in find_breaks(part, expected.get(actor, []))
        ]
        self.turns: list[tuple[Comparison, Break]] = [turn for turn in breaks if self.has_moved(turn[0])]
        if self.turns:  # against its mean place over both sides, an actor's turn comes out too short
            self._periods = list(_against_references(periods, on_compass, [turn for turn, _ in self.turns]))
            self.series = _series(self._periods)

    def has_moved(self, one: Comparison) -> bool:
        distance = one.step(self.series).distance
        return distance >= MIN_DISTANCE and one.is_own_move(self.series, ALLOWANCE) and not self._is_echo(one, distance)

    def _is_echo(self, one: Comparison, distance: float) -> bool:
        """Whether it fades when the votes are read without it, and without those who moved further in the same days."""
        pairs = {actor: one._replace(actors=[actor]).stretches(self.series) for actor in self.series}
        movers = {
            actor
            for actor, (before, after) in pairs.items()
            if min(len(before.days), len(after.days)) >= MIN_DAYS and np.linalg.norm(after.xy - before.xy) > distance
        }.difference(one.actors)
        if not movers:
            return False
        near = one._replace(first=max(one.first, one.day - YEAR), last=min(one.last, one.day + YEAR))
        periods = (period for period in self._periods if near.first <= period.days[-1] and period.days[0] <= near.last)
        return not near.is_own_move(_series(periods, left_out=movers.union(one.actors)), ECHO_ALLOWANCE)


def _series(periods: Iterable[Sittings], left_out: Collection[str] = ()) -> dict[str, Series]:
    parts = defaultdict(list)
    for actors, xy, choices, days in periods:
        is_guide = np.array([actor not in left_out for actor in actors])
        found = daily_series(xy, choices, days, is_guide if is_guide.sum() >= MIN_GUIDES else None)
        for actor, part in zip(actors, found, strict=True):
            if len(part.days):
                parts[actor].append(part)
    return {actor: combine(own) for actor, own in parts.items()}


def _against_references(
    periods: Sequence[Sittings], series: dict[str, Series], turns: list[Comparison]
) -> Iterator[Sittings]:
    """The periods cut at the turns, with each actor at its mean place between its own."""

    def reference(actor: str, day: int) -> Floats:
        own = [turn.day for turn in turns if actor in turn.actors]
        first = max((turn for turn in own if turn <= day), default=day - REFERENCE_DAYS)
        end = min((turn for turn in own if turn > day), default=day + REFERENCE_DAYS)
        return series[actor].between(first, end - 1).xy_around(day, REFERENCE_DAYS) if actor in series else np.zeros(2)

    for actors, _, choices, days in periods:
        for start, stop in pairwise(np.unique([0, *days.searchsorted([turn.day for turn in turns]), len(days)])):
            xy = np.array([reference(actor, days[start]) for actor in actors])
            yield Sittings(actors, xy, choices[:, start:stop], days[start:stop])


def _unbroken(series: Series) -> list[Series]:
    """No change can be dated across a year without votes."""
    edges = [0, *np.flatnonzero(np.diff(series.days) > YEAR) + 1, len(series.days)]
    return [series.take(start, stop) for start, stop in pairwise(edges)]
