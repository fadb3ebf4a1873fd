"""Elections, falls of cabinets, and the days on which a party joined or left the cabinet."""

from collections.abc import Collection, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from parliament_assets.compass.lineage import read_lineage

NEARBY_DAYS = 90
DAY = timedelta(days=1)
SAME_OCCASION = timedelta(days=30)  # events so close leave too few sittings between them to be told apart


class Event(NamedTuple):
    date: date
    description: str
    roles: dict[str, str]  # by party: joined or left


def read_events(db: DuckDBPyConnection) -> list[Event]:
    """In order of date, one a day. A new cabinet of the same parties is none."""
    terms = db.sql("select cabinet, party, first_day, last_day from cabinet_parties order by party").fetchall()
    lineage = read_lineage(db)

    def governing(day: date, as_named_on: date) -> dict[str, str]:
        seated = ((party, cabinet) for cabinet, party, first, last in terms if first <= day <= (last or day))
        return {lineage.name_on(party, as_named_on): cabinet for party, cabinet in seated}

    events = {day: Event(day, "election", {}) for (day,) in db.sql("select date from elections").fetchall()}
    for day in {first for *_, first, _ in terms} | {last + DAY for *_, last in terms if last}:
        old, new = governing(day - DAY, day), governing(day, day)
        joined, left = [party for party in new if party not in old], [party for party in old if party not in new]
        clauses = [
            f"{_listed(parties)} {verb} the {cabinets[parties[0]]} cabinet"
            for parties, verb, cabinets in ((joined, "joined", new), (left, "left", old))
            if parties
        ]
        if clauses:
            description = "; ".join(["election"] * (day in events) + clauses)
            events[day] = Event(day, description, dict.fromkeys(joined, "joined") | dict.fromkeys(left, "left"))
    for cabinet, day in db.sql(
        "select distinct cabinet, fell_on from cabinet_parties where fell_on notnull"
    ).fetchall():
        if not any(day <= other <= day + SAME_OCCASION for other in events):  # as when a party walks out
            events[day] = Event(day, f"the {cabinet} cabinet fell", {})
    return [events[day] for day in sorted(events)]


def nearest_event(events: Sequence[Event], names: Collection[str], after: date, by: date) -> Event | None:
    """For a change between two sitting days. A party's own joining or leaving comes before other events."""

    def days_off(event: Event) -> int:
        return max((after - event.date).days, (event.date - by).days, 0)

    near = [event for event in events if days_off(event) <= NEARBY_DAYS]
    return min(near, key=lambda event: (event.roles.keys().isdisjoint(names), days_off(event)), default=None)


def _listed(names: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
