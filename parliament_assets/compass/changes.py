"""Builds the rows of `turning_points` and `event_moves`: what a party did before a day, against what it did after."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from typing import Any

import numpy as np

from parliament_assets.compass.events import DAY, SAME_OCCASION, Event, nearest_event
from parliament_assets.compass.geometry.choices import Indices, is_contested
from parliament_assets.compass.geometry.daily import Series
from parliament_assets.compass.geometry.tracks import Comparison, Sittings, Tracks
from parliament_assets.compass.lineage import Lineage
from parliament_assets.compass.predictions import Predictions, votes_behind
from parliament_assets.compass.stored import Window
from parliament_assets.compass.votes import Votes
from parliament_assets.quarters import Quarter

Row = dict[str, Any]
EPOCH = date(1970, 1, 1)  # from which NumPy numbers its days
STRETCH = timedelta(days=182)  # on each side of an event
SOON = timedelta(days=91)  # after a change, for the votes that show it
EVENT_DAYS, EVENT_VOTES = 4, 50  # that a party needs on each side


class Changes:
    """A renamed party is one party here, under the first of its names in the alphabet."""

    def __init__(
        self,
        chain: Sequence[Window],
        predictions: dict[Quarter, Predictions],
        votes: Votes,
        lineage: Lineage,
        events: list[Event],
    ) -> None:
        self._named, self._lineage, self._events = votes, lineage, events
        self._names = {party: lineage.selves(party, votes.parties, loosest="rename") for party in votes.parties}
        self._votes = votes.through_renames(lineage).of(sorted({names[0] for names in self._names.values()}))
        self._lines = np.zeros((len(votes.days), 3))
        runs: list[list[Sittings]] = []  # positions do not compare from one to the next
        for window in chain:
            if not window.is_anchored:
                runs.append([])
            if not window.is_pooled:  # or its positions would be those of other quarters' votes
                runs[-1].append(self._take_in(window.quarter, predictions[window.quarter]))
        expected = {
            names[0]: [_number(event.date) for event in events if event.roles.keys() & names]
            for names in self._names.values()
        }
        self._runs = [Tracks([period for period in run if len(period.days)], expected) for run in runs]

    def turning_points(self) -> Iterator[Row]:
        for tracks, turn, at in ((run, *turn) for run in self._runs for turn in run.turns):
            [party], day = turn.actors, _date(turn.day)
            event = nearest_event(self._events, self._names[party], _date(at.before.days[-1]), day)
            yield self._row(tracks, turn, has_moved=True) | {
                "party": self._name_on(party, day),
                "date": day,
                "date_by_votes": _date(at.likeliest),
                "earliest_date": _date(at.earliest),
                "latest_date": _date(at.latest),
                "is_gradual": at.is_gradual,
                "event_date": event and event.date,
                "event": event and event.description,
            }

    def event_moves(self) -> Iterator[Row]:
        days = [event.date for event in self._events]
        for event in self._events:
            first = max([event.date - STRETCH, *(day for day in days if day < event.date - SAME_OCCASION)])
            end = min([event.date + STRETCH, *(day for day in days if day > event.date + SAME_OCCASION)])
            for tracks in self._runs:
                for one in self._comparisons(tracks, first, event.date, end - DAY):
                    name = self._name_on(one.actors[0], event.date)
                    described = {"event_date": event.date, "event": event.description, "role": event.roles.get(name)}
                    yield self._row(tracks, one, has_moved=tracks.has_moved(one)) | described | {"party": name}

    def _comparisons(self, tracks: Tracks, first: date, day: date, last: date) -> Iterator[Comparison]:
        """For each party with enough votes on both sides. A merged party is compared with what its parts did."""
        for party, own in tracks.series.items():
            if _is_enough(own.between(_number(day), _number(last))):
                others = set(self._names) - set(self._names[party])
                parts = self._lineage.until(day).origins(self._name_on(party, day), others)
                merged = sorted({self._names[part][0] for part, link in parts.items() if link == "merger"})
                comparison = Comparison([party, *merged], *map(_number, (first, day, last)))
                if _is_enough(comparison.stretches(tracks.series)[0]):
                    yield comparison

    def _take_in(self, quarter: Quarter, predictions: Predictions) -> Sittings:
        named = self._named.between(quarter.first_day, quarter.last_day).of(predictions.votes.parties)
        start = self._named.days.searchsorted(np.datetime64(quarter.first_day))
        self._lines[start + np.flatnonzero(is_contested(named.choices))] = predictions.lines
        xy = {self._names[name][0]: point for name, point in zip(named.parties, predictions.xy, strict=True)}
        own = self._votes.between(quarter.first_day, quarter.last_day).of(list(xy)).contested()
        return Sittings(own.parties, np.array(list(xy.values())), own.choices, own.days.astype(np.intp))

    def _row(self, tracks: Tracks, comparison: Comparison, *, has_moved: bool) -> Row:
        selves, (before, after) = comparison.actors, comparison.stretches(tracks.series)
        step = comparison.step(tracks.series)._replace(is_real=has_moved)
        earlier, later = (self._votes.between(*map(_date, part.days[[0, -1]])) for part in (before, after))
        day, behind = _date(after.days[0]), {}
        if step.is_real:
            shown = later.between(day, day + SOON)
            lines = self._lines[self._votes.days.searchsorted(shown.days[0]) :][: len(shown.days)]
            behind = votes_behind(shown, lines, shown.meant_by(selves[0]), before.xy, after.xy)
        return {
            **step._asdict(),
            **self._agreement_shifts(selves, earlier, later),
            "verdict": step.verdict,
            "first_day": _date(before.days[0]),
            "last_day": _date(after.days[-1]),
            "count_votes_before": int(before.counts.sum()) if len(selves) == 1 else _count_cast(earlier, selves),
            "count_votes_after": int(after.counts.sum()),
            "motion_ids": list(behind),
        }

    def _agreement_shifts(self, selves: list[str], earlier: Votes, later: Votes) -> Row:
        """Only with parties that took part in most of its votes on both sides."""
        counts = np.column_stack([count for votes in (earlier, later) for count in _agreement(votes, selves)])
        alike, shared = counts[:, ::2], counts[:, 1::2]
        is_other = ~np.isin(earlier.parties, selves) & (2 * shared > shared.max(0)).all(1)
        shifts = np.diff(alike / np.maximum(shared, 1))[:, 0] * is_other
        found: Row = dict.fromkeys(("closer_to", "further_from"))
        for name, sign in zip(list(found), (1, -1), strict=True):
            if sign * shifts[row := (sign * shifts).argmax()] > 0:
                values = self._name_on(later.parties[row], later.days[0].item()), *counts[row].tolist()
                fields = "party", "alike_before", "votes_before", "alike_after", "votes_after"
                found[name] = dict(zip(fields, values, strict=True))
        return found

    def _name_on(self, party: str, day: date) -> str:
        """The name under which it next voted."""
        if len(names := self._names[party]) == 1:
            return party
        cast = self._named.between(day, date.max).of(names).choices != 0
        return names[int(cast[:, cast.any(0).argmax()].argmax())]


def _is_enough(stretch: Series) -> bool:
    return len(stretch.days) >= EVENT_DAYS and int(stretch.counts.sum()) >= EVENT_VOTES


def _agreement(votes: Votes, selves: list[str]) -> tuple[Indices, Indices]:
    """Per party, the votes in which it voted as `selves` did, and those in which both voted."""
    products = votes.choices * np.sign(votes.of(selves).choices.sum(0)).astype(np.int8)
    return np.count_nonzero(products > 0, axis=1), np.count_nonzero(products, axis=1)


def _count_cast(votes: Votes, selves: list[str]) -> int:
    return int(votes.contested().of(selves).choices.any(0).sum())


def _date(number: int) -> date:
    return EPOCH + int(number) * DAY


def _number(day: date) -> int:
    return (day - EPOCH).days
