"""How the user names a column, and picks rows by its values."""

import re
import shlex
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from parliament_assets.compass.scaling.wording import listed
from parliament_assets.errors import ParliamentError


class ColumnOptions(NamedTuple):
    """The options of `parliament scale` that say what stands where."""

    actor: str | None = None
    vote: Sequence[str] = ()
    choice: str | None = None
    ignore: Sequence[str] = ()
    where: Sequence[str] = ()
    transpose: bool = False


@lru_cache(1 << 16)
def key_of(heading: str) -> str:
    """One spelling for 'Vote ID', 'vote-id' and 'vote_id'."""
    return re.sub(r"[\W_]+", "", heading.casefold())


def label_of(cell: str) -> str:
    """A name or an id. Data frames and spreadsheets write the id 12 as 12.0."""
    label = unicodedata.normalize("NFC", " ".join(cell.split()))
    return whole[1] if (whole := re.fullmatch(r"(\d+)[.,]00?", label)) else label


class Header:
    """Columns count from 0 here, and from 1 for the user."""

    def __init__(self, headings: Sequence[str]) -> None:
        self.headings = list(headings)
        self.keys = list(map(key_of, headings))

    def __len__(self) -> int:
        return len(self.headings)

    def having(self, keys: str) -> list[int]:
        """The columns with these headings, in the order asked for."""
        return [self.keys.index(key) for key in map(key_of, keys.split()) if key in self.keys]

    def has(self, keys: str) -> bool:
        return len(self.having(keys)) == len(keys.split())

    def find(self, name: str) -> int:
        """By heading, else by number. `column:3` is the third, also where another is headed 3."""
        name = name.strip().casefold()
        found = [at for at, heading in enumerate(self.headings) if heading.casefold() == name]
        if len(found) > 1:
            raise ParliamentError(f"{len(found)} columns are called {name!r}. The first is column:{found[0] + 1}.")
        found = found or [at for at in range(len(self)) if name in (f"{at + 1}", f"column:{at + 1}")]
        if not found:
            known = f" There are {listed(headings)}." if (headings := list(filter(None, self.headings))) else ""
            raise ParliamentError(f"No column is called {name!r}.{known} Give one's heading or number.")
        return found[0]

    def describe(self, *columns: int) -> str:
        return ", ".join(
            f"column {at + 1}" + (f" ({self.headings[at][:40]!r})" if self.headings[at] else "") for at in columns
        )

    def argument(self, at: int) -> str:
        """What to type, in any shell, for `find` to give this column."""
        heading = self.headings[at]
        is_plain = re.fullmatch(r"[A-Za-z][\w.-]{0,39}", heading) and self.keys.count(self.keys[at]) == 1
        return heading if is_plain else f"column:{at + 1}"

    def where(self, at: int, value: str) -> str:
        return "--where " + shlex.quote(f"{self.argument(at)}={value}")


class Condition:
    """`chamber=House`, `party=D,R`, `year=2010..2019` or `date=2024-07-16..`."""

    def __init__(self, text: str, header: Header) -> None:
        name, equals, values = text.partition("=")
        if not equals:
            raise ParliamentError(f"--where takes COLUMN=VALUE or COLUMN=FROM..TO, not {text!r}.")
        self.column = header.find(name)
        self._name = header.describe(self.column)
        self._values = {label_of(value).casefold() for value in (values, *values.split(","))}
        self._ranges = [value.split("..", 1) for value in map(str.strip, values.split(",")) if ".." in value]

    def admits(self, cell: str) -> bool:
        label = label_of(cell).casefold()
        return label in self._values or any(
            self._is_in_order(low, label, label) and self._is_in_order(label, high, label)
            for low, high in self._ranges
            if label not in ("", "na")
        )

    def _is_in_order(self, first: str, second: str, cell: str) -> bool:
        """Only numbers and ISO dates have an order that is beyond doubt, 1.234 apart. `2024-12` is that whole month."""
        if not (first and second):
            return True
        if all(re.fullmatch(r"(?![1-9]\d{0,2}\.\d{3}$)-?\d+(\.\d+)?", value) for value in (first, second)):
            return float(first) <= float(second)
        if all(re.match(r"\d{4}(-\d\d|-q\d|$)", value, re.IGNORECASE) for value in (first, second)):
            return first.casefold()[: len(second)] <= second.casefold()
        other = second if cell == first else first
        raise ParliamentError(
            f"A range takes numbers, or dates such as 2024-12-31: {cell[:60]!r} in {self._name} cannot be compared "
            f"with {other!r}. List the values instead, with commas."
        )


def nothing_selected(where: Sequence[str]) -> ParliamentError:
    return ParliamentError(f"No row has {' and '.join(where)}.")
