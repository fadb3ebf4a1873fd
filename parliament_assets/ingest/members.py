"""Builds `mp_metadata`: from the seats, and where those are missing from recorded votes."""

import logging
from collections import defaultdict
from datetime import date
from typing import NamedTuple

import pyarrow as pa
from duckdb import DuckDBPyConnection

from parliament_assets.chamber.model import Chamber
from parliament_assets.ingest.cases import party_named, trimmed
from parliament_assets.quarters import PLAUSIBLE_YEARS, dutch_date, moment_of
from parliament_assets.sources.odata.shapes import SEAT
from parliament_assets.sources.odata.values import checked
from parliament_assets.sources.protocol import Record
from parliament_assets.warehouse.tables.records import MP_METADATA
from parliament_assets.warehouse.writing import typed_rows

log = logging.getLogger(__name__)
UNSEATED_VOTES = """
    with seats as (select unnest($1::varchar[]) as mp_id, unnest($2::varchar[]) as party,
        unnest($3::date[]) as entry_date, unnest($4::date[]) as last_day)
    select date, mp_id, party, actor
    from (select date, mp_id, party, min(actor) as actor from vote_rows where mp_id is not null group by all) as votes
    anti join seats on votes.mp_id = seats.mp_id and votes.party is not distinct from seats.party
        and date between entry_date and last_day
    order by all"""


class SeatPeriod(NamedTuple):
    mp_id: str
    mp_name: str | None
    party: str | None
    entry_date: date
    exit_date: date | None
    source: str = "seats"
    source_ids: tuple[str, ...] = ()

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
            "Members who voted without a matching seat get their party from their votes (%d): %s%s",
            len(unseated),
            "; ".join(unseated[:10]),
            "; ..." if len(unseated) > 10 else "",
        )
    # A reversed period can start on the same day as another, and gives way to it.
    periods = sorted((*seats, *from_votes), key=lambda period: not period.is_reversed)
    by_key = {(period.mp_id, period.party, period.entry_date): period for period in periods}
    return typed_rows(
        MP_METADATA, [period._asdict() | {"is_reversed": period.is_reversed} for period in by_key.values()]
    )


def seat_periods(seats: list[Record], chamber: Chamber) -> list[SeatPeriod]:
    """Seat rows that touch are one period: a member gets a new row on becoming leader, or on re-election."""
    found = filter(
        None, (_period(seat, chamber) for seat in checked(SEAT, seats) if seat["Persoon_Id"] and seat["Van"])
    )
    periods: dict[tuple[str, str | None, date], SeatPeriod] = {}
    last = None
    for period in sorted(
        found, key=lambda p: (p.mp_id, p.party or "", p.is_reversed, p.entry_date, p.last_day, p.source_ids)
    ):
        if last and _continues(last, period):
            ids = tuple(sorted({*last.source_ids, *period.source_ids}))
            last = last._replace(exit_date=max(last, period, key=lambda p: p.last_day).exit_date, source_ids=ids)
        elif (period.mp_id, period.party, period.entry_date) not in periods:
            last = period
        else:
            continue
        periods[last.mp_id, last.party, last.entry_date] = last
    return list(periods.values())


def parties_on(day: date, seats: list[SeatPeriod]) -> dict[str, str | None]:
    """By member. On the day of a switch, they belong to the newer party."""
    held = [seat for seat in seats if seat.party and seat.entry_date <= day <= seat.last_day]
    return {seat.mp_id: seat.party for seat in sorted(held, key=lambda seat: seat.entry_date)}


def _continues(earlier: SeatPeriod, later: SeatPeriod) -> bool:
    is_same_seat = (earlier.mp_id, earlier.party) == (later.mp_id, later.party)
    return is_same_seat and not later.is_reversed and (later.entry_date - earlier.last_day).days <= 1


def _period(seat: Record, chamber: Chamber) -> SeatPeriod | None:
    entry_date, exit_date, end = dutch_date(seat["Van"]), dutch_date(seat["TotEnMet"]), moment_of(seat["TotEnMet"])
    # An end in the year 9999 is no end.
    if not entry_date or (end and end.year < PLAUSIBLE_YEARS.start):
        log.warning("Seat %s runs from %s to %s; it is left out.", seat["Id"], seat["Van"], seat["TotEnMet"] or "now")
        return None
    person, place = seat["Persoon"], seat["FractieZetel"]
    party = place and place["Fractie"]
    parts = (person["Roepnaam"] or person["Initialen"], person["Tussenvoegsel"], person["Achternaam"]) if person else ()
    return SeatPeriod(
        mp_id=seat["Persoon_Id"],
        mp_name=trimmed(" ".join(filter(None, parts))),
        party=party_named(chamber, party["Afkorting"], party["NaamNL"]) if party else None,
        entry_date=entry_date,
        exit_date=exit_date,
        source_ids=tuple(sorted(record["Id"] for record in (seat, place, party) if record)),
    )


def stored_seats(db: DuckDBPyConnection) -> set[SeatPeriod]:
    query = """select mp_id, mp_name, party, entry_date, exit_date, source_ids::varchar[]
        from mp_metadata where source = 'seats'"""
    return {SeatPeriod(*row[:-1])._replace(source_ids=tuple(row[-1] or ())) for row in db.sql(query).fetchall()}


def _periods_from_votes(db: DuckDBPyConnection, seats: list[SeatPeriod]) -> list[SeatPeriod]:
    """From a member's first to their last vote for a party; a roll call that does not list them ends the period."""
    seats_of: dict[str, list[SeatPeriod]] = defaultdict(list)
    for seat in seats:
        seats_of[seat.mp_id].append(seat)
    held = [[getattr(seat, name) for seat in seats] for name in ("mp_id", "party", "entry_date", "last_day")]
    roll_call_days = {day for (day,) in db.sql("select distinct date from motions where is_roll_call").fetchall()}
    periods_of: dict[tuple[str, str | None], list[SeatPeriod]] = defaultdict(list)
    for day, mp_id, party, actor in db.execute(UNSEATED_VOTES, held).fetchall():
        periods = periods_of[mp_id, party]
        if periods and not any(periods[-1].last_day < other < day for other in roll_call_days):
            periods[-1] = periods[-1]._replace(exit_date=day)
        else:
            name = next((seat.mp_name for seat in seats_of[mp_id] if seat.mp_name), actor)
            periods.append(SeatPeriod(mp_id, name, party, day, day, source="votes"))
    return [period for periods in periods_of.values() for period in periods]
