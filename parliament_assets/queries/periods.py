"""From what a user types to a span of days."""

import re
from calendar import monthrange
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from parliament_assets.errors import ParliamentError
from parliament_assets.quarters import FIRST_RECORDED, Quarter, today


class Period(NamedTuple):
    label: str
    first_day: date
    last_day: date  # included

    @classmethod
    def of(cls, quarter: Quarter) -> "Period":
        return cls(str(quarter), quarter.first_day, quarter.last_day)

    @classmethod
    def week_of(cls, day: date) -> "Period":
        year, week, _ = day.isocalendar()
        return cls(f"{year}-W{week:02}", date.fromisocalendar(year, week, 1), date.fromisocalendar(year, week, 7))


def parse_period(db: DuckDBPyConnection, period: str | int) -> Period:
    """A quarter, a year, a month, a week, a day or a cabinet, or two around `..`, of which one may be left out."""
    text = str(period)
    first, is_range, last = (part.strip() for part in text.partition(".."))
    if not is_range or not (first or last):
        return _single(db, text.strip())
    start = _single(db, first) if first else None
    end = _single(db, last) if last else None
    label = f"{start.label if start else ''}..{end.label if end else ''}"
    if start and end and start.first_day > end.last_day:
        raise ParliamentError(f"The period {label} ends before it starts.")
    first_day = start.first_day if start else FIRST_RECORDED.first_day
    return Period(label, first_day, end.last_day if end else max(today(), first_day))


def _single(db: DuckDBPyConnection, text: str) -> Period:
    with suppress(ParliamentError):
        return Period.of(Quarter.parse(text))
    if match := re.fullmatch(r"([12][0-9]{3})(?:-([0-9]{1,2})(?:-([0-9]{1,2}))?)?", text):
        try:
            return _calendar_period(*(int(part) for part in match.groups() if part))
        except ValueError:
            raise ParliamentError(f"{text!r} is not in the calendar. Write a day like 2024-07-02.") from None
    if week := parse_week(text):
        return week
    cabinets = _cabinets(db)
    for cabinet in cabinets:
        if _folded(cabinet.label) == _folded(text):
            return cabinet
    known = f" The cabinets are {', '.join(cabinet.label for cabinet in cabinets)}." if cabinets else ""
    raise ParliamentError(
        f"{text!r} is not a period. Write a quarter (2025-Q2), a year (2024), a month (2024-07), "
        f"a week (2025-W24), a cabinet, or a range (2024-07-02..2025-06-02).{known}"
    )


def parse_week(text: str) -> Period | None:
    """By its ISO number, as in 2025-W24. None if it is not written as a week."""
    if not (match := re.fullmatch(r"([12][0-9]{3})[- ]?w(?:eek)?[- ]?([0-9]{1,2})", text.strip().lower())):
        return None
    try:
        return Period.week_of(date.fromisocalendar(int(match[1]), int(match[2]), 1))
    except ValueError:
        raise ParliamentError(f"{match[1]} has no week {int(match[2])}.") from None


def _calendar_period(year: int, month: int | None = None, day: int | None = None) -> Period:
    if month is None:
        return Period(str(year), date(year, 1, 1), date(year, 12, 31))
    first = date(year, month, 1 if day is None else day)
    if day is None:
        return Period(f"{first:%Y-%m}", first, first.replace(day=monthrange(year, month)[1]))
    return Period(str(first), first, first)


def _cabinets(db: DuckDBPyConnection) -> list[Period]:
    query = """
        select cabinet, min(first_day) as since, max(coalesce(last_day, greatest(first_day, $today)))
        from cabinet_parties group by cabinet order by since"""
    return [Period(*row) for row in db.execute(query, {"today": today()}).fetchall()]


def _folded(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold())).removeprefix("kabinet").removeprefix("cabinet")
