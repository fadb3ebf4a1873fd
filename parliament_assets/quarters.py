"""Calendar quarters in Dutch time: the windows that everything is partitioned by."""

import re
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import Self
from zoneinfo import ZoneInfo

from parliament_assets.errors import ParliamentError

DUTCH_TIME = ZoneInfo("Europe/Amsterdam")
PLAUSIBLE_YEARS = range(1800, 2200)


def today() -> date:
    return datetime.now(DUTCH_TIME).date()


def moment_of(timestamp: object) -> datetime | None:
    """An ISO time; one without an offset is Dutch time. None for anything else."""
    try:
        moment = datetime.fromisoformat(timestamp) if isinstance(timestamp, str) else None
    except ValueError:
        return None
    return moment.replace(tzinfo=DUTCH_TIME) if moment and not moment.tzinfo else moment


def dutch_date(timestamp: object) -> date | None:
    """The day in the Netherlands of an ISO time. None for anything else, and for a filler such as the year 1."""
    moment = moment_of(timestamp)
    return moment.astimezone(DUTCH_TIME).date() if moment and moment.year in PLAUSIBLE_YEARS else None


def dutch_midnight(day: date) -> str:
    """The start of the day as an ISO time, which is how the API writes a day."""
    return datetime.combine(day, time(), DUTCH_TIME).isoformat()


@dataclass(frozen=True, order=True)
class Quarter:
    """Prints as its `window_id`, such as 2024-Q1; those labels sort in time order too."""

    year: int
    number: int

    @classmethod
    def parse(cls, label: str) -> Self:
        if not (match := re.fullmatch(r"([12][0-9]{3})[- ]?Q([1-4])", label.strip(), re.IGNORECASE)):
            raise ParliamentError(f"{label!r} is not a quarter. Write it like 2024-Q1, with Q1 to Q4.")
        return cls(int(match[1]), int(match[2]))

    @classmethod
    def of(cls, day: date) -> Self:
        return cls(day.year, (day.month + 2) // 3)

    @classmethod
    def running(cls) -> Self:
        return cls.of(today())

    @property
    def first_day(self) -> date:
        return date(self.year, 3 * self.number - 2, 1)

    @property
    def last_day(self) -> date:
        return (self + 1).first_day - timedelta(days=1)

    def through(self, last: "Quarter") -> list["Quarter"]:
        count = 4 * (last.year - self.year) + last.number - self.number + 1
        return [self + step for step in range(count)]

    def __add__(self, quarters: int) -> "Quarter":
        year, index = divmod(4 * self.year + self.number - 1 + quarters, 4)
        return Quarter(year, index + 1)

    def __sub__(self, quarters: int) -> "Quarter":
        return self + -quarters

    def __str__(self) -> str:
        return f"{self.year}-Q{self.number}"


FIRST_RECORDED = Quarter(2008, 3)


def spans(quarters: list[Quarter]) -> str:
    """Quarters for a message, with runs shortened: '2022-Q1 to 2022-Q3, 2024-Q1'."""
    present = set(quarters)
    firsts = sorted(quarter for quarter in present if quarter - 1 not in present)
    lasts = sorted(quarter for quarter in present if quarter + 1 not in present)
    return ", ".join(str(a) if a == b else f"{a} to {b}" for a, b in zip(firsts, lasts, strict=True))
