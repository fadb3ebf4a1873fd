"""Builds `mp_metadata`: from the seats, and where those are missing from recorded votes."""

import logging
from collections import defaultdict
from datetime import date, timedelta
from typing import NamedTuple

import pyarrow as pa
from duckdb import DuckDBPyConnection

from parliament_assets.chamber.model import Chamber
from parliament_assets.ingest.cases import trimmed
from parliament_assets.quarters import dutch_date
from parliament_assets.sources.protocol import Record
from parliament_assets.warehouse.tables.records import MP_METADATA
from parliament_assets.warehouse.writing import typed_rows

log = logging.getLogger(__name__)
RECORDED_VOTES = """
    with votes as (
        select date, is_roll_call, unnest(
            from_json(voting_results, '[{"mp_id": "varchar", "actor": "varchar", "party": "varchar"}]'),
            recursive := true
        )
        from motions
        where contains(voting_results, '"mp_id":"')
    )
    select date, mp_id, party, min(actor), bool_or(is_roll_call)
    from votes where mp_id is not null group by all order by all"""


class SeatPeriod(NamedTuple):
    mp_id: str
    mp_name: str | None
    party: str | None
    entry_date: date
    exit_date: date | None
    source: str = "seats"

    @property
    def last_day(self) -> date:
        return self.exit_date or date.max

    @property
    def is_reversed(self) -> bool:
        return self.last_day < self.entry_date


def build_mp_metadata(db: DuckDBPyConnection, seats: list[SeatPeriod]) -> pa.Table:
    if reversed_periods := sorted({period.mp_name or period.mp_id for period in seats if period.is_reversed}):
        log.warning("Seat periods that end before they start match no date: %s.", ", ".join(reversed_periods))
    from_votes = _periods_from_votes(db, seats)
    if unseated := sorted({period.mp_name or period.mp_id for period in from_votes}):
        log.warning(
            "%d members voted without a matching seat, so their party is taken from their votes: %s%s",
            len(unseated),
            "; ".join(unseated[:10]),
            "; ..." if len(unseated) > 10 else "",
        )
    rows = [period._asdict() | {"is_reversed": period.is_reversed} for period in (*seats, *from_votes)]
    return typed_rows(MP_METADATA, rows)


def seat_periods(seats: list[Record], chamber: Chamber) -> list[SeatPeriod]:
    """Seat rows that touch are one period: a member gets a new row on becoming leader, or on re-election."""
    found = {_period(seat, chamber) for seat in seats if seat["Persoon_Id"] and seat["Van"]}
    periods: list[SeatPeriod] = []
    for period in sorted(found, key=lambda p: (p.mp_id, p.party or "", p.is_reversed, p.entry_date, p.last_day)):
        if periods and _continues(periods[-1], period):
            periods[-1] = periods[-1]._replace(exit_date=max(periods[-1], period, key=lambda p: p.last_day).exit_date)
        else:
            periods.append(period)
    return periods


def _continues(earlier: SeatPeriod, later: SeatPeriod) -> bool:
    is_same_seat = (earlier.mp_id, earlier.party) == (later.mp_id, later.party)
    return is_same_seat and not later.is_reversed and later.entry_date - timedelta(days=1) <= earlier.last_day


def _period(seat: Record, chamber: Chamber) -> SeatPeriod:
    person = seat["Persoon"]
    party = seat["FractieZetel"] and seat["FractieZetel"]["Fractie"]
    spelling = party and (party["Afkorting"] or party["NaamNL"])
    parts = (person["Roepnaam"] or person["Initialen"], person["Tussenvoegsel"], person["Achternaam"]) if person else ()
    return SeatPeriod(
        mp_id=seat["Persoon_Id"],
        mp_name=trimmed(" ".join(filter(None, parts))),
        party=chamber.short_name(spelling) if spelling else None,
        entry_date=dutch_date(seat["Van"]),
        exit_date=dutch_date(seat["TotEnMet"]) if seat["TotEnMet"] else None,
    )


def stored_seats(db: DuckDBPyConnection) -> set[SeatPeriod]:
    query = f"select {', '.join(SeatPeriod._fields)} from mp_metadata where source = 'seats'"
    return {SeatPeriod(*row) for row in db.sql(query).fetchall()}


def _periods_from_votes(db: DuckDBPyConnection, seats: list[SeatPeriod]) -> list[SeatPeriod]:
    """From a member's first to their last vote for a party; a roll call that does not list them ends the period."""
    seats_of: dict[str, list[SeatPeriod]] = defaultdict(list)
    for seat in seats:
        seats_of[seat.mp_id].append(seat)
    votes = db.sql(RECORDED_VOTES).fetchall()
    roll_call_days = {day for day, *_, is_roll_call in votes if is_roll_call}
    periods_of: dict[tuple[str, str | None], list[SeatPeriod]] = defaultdict(list)
    for day, mp_id, party, actor, _ in votes:
        if any(seat.party == party and seat.entry_date <= day <= seat.last_day for seat in seats_of[mp_id]):
            continue
        periods = periods_of[mp_id, party]
        if periods and not any(periods[-1].last_day < other < day for other in roll_call_days):
            periods[-1] = periods[-1]._replace(exit_date=day)
        else:
            name = next((seat.mp_name for seat in seats_of[mp_id] if seat.mp_name), actor)
            periods.append(SeatPeriod(mp_id, name, party, day, day, source="votes"))
    return [period for periods in periods_of.values() for period in periods]
