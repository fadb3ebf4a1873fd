"""From a table to the vote matrix: which column names the actors, which hold votes, and what those say."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from parliament_assets.compass.scaling.coding import Coding, Meaning, code_of
from parliament_assets.compass.scaling.sheet import Sheet, read_sheet
from parliament_assets.errors import ParliamentError

ACTOR_HEADINGS = ("actor", "name", "naam", "mp_name", "member", "lid", "kamerlid", "legislator", "senator", "mp")
VALUES = {Meaning.YES: 1.0, Meaning.NO: -1.0, Meaning.ZERO: -1.0, Meaning.ABSENT: np.nan}


class VoteMatrix(NamedTuple):
    actors: list[str]
    votes: NDArray[np.float64]  # actors x votes: 1, -1 or NaN
    notes: list[str]  # how the file was read


class _Column(NamedTuple):
    number: int  # from 1
    heading: str
    cells: tuple[str, ...]
    meanings: Counter[Meaning | None]

    def __str__(self) -> str:
        return f"column {self.number}" + (f" ({self.heading[:40]!r})" if self.heading else "")

    @property
    def count_choices(self) -> int:
        """Row numbers do not count, though they start with 0 or 1."""
        numbers = tuple(map(str, range(len(self.cells) + 1))) if self.meanings[None] else ()
        if self.cells in (numbers[:-1], numbers[1:]):
            return 0
        return len(self.cells) - self.meanings[None] - self.meanings[Meaning.ABSENT]


def read_matrix(path: Path, coding: Coding, actor: str | None = None, ignore: Sequence[str] = ()) -> VoteMatrix:
    """`actor` and `ignore` name columns, by heading or else by number."""
    try:
        return _matrix(read_sheet(path, coding), coding, actor, ignore)
    except ParliamentError as error:
        raise ParliamentError(f"{path}: {error}") from None


def _matrix(sheet: Sheet, coding: Coding, actor: str | None, ignore: Sequence[str]) -> VoteMatrix:
    lines = [row.line for row in sheet.rows]
    columns = [
        _Column(number, heading, cells, Counter(map(coding.meaning, cells)))
        for number, (heading, *rest) in enumerate(zip(sheet.header, *(row.cells for row in sheet.rows), strict=True), 1)
        if any(cells := tuple(rest)) or heading
    ]
    named = _find(columns, actor) if actor else None
    set_aside = {column.number for column in (named, *(_find(columns, name) for name in ignore)) if column}
    ballots, descriptive = _split([column for column in columns if column.number not in set_aside])
    names = named or _actor_column(descriptive)
    meanings = _meanings(ballots, lines, coding)
    values = {cell: VALUES[meaning] for cell, meaning in meanings.items()}
    votes = np.array([list(map(values.__getitem__, column.cells)) for column in ballots]).T

    notes = [*sheet.notes, f"Actors are in {names}. {_legend(meanings)}"]
    if unused := [str(column) for column in descriptive if column is not names]:
        notes.append(f"Not read as votes: {', '.join(unused)}.")
    # What stands under the last vote, such as a source, is no actor.
    count = max(at for at in range(len(lines)) if any(column.cells[at] for column in ballots)) + 1
    if count < len(lines):
        notes.append(f"Left out from line {lines[count]} on, as it holds no votes: {names.cells[count][:60]!r}.")
    return VoteMatrix(_actors(names, lines[:count]), votes[:count], notes)


def _find(columns: list[_Column], name: str) -> _Column:
    found = [column for column in columns if column.heading.casefold() == name.strip().casefold()]
    found = found or [column for column in columns if str(column.number) == name]
    if len(found) != 1:
        raise ParliamentError(f"{len(found) or 'No'} columns are called {name!r}. Give one's heading or number.")
    return found[0]


def _split(columns: list[_Column]) -> tuple[list[_Column], list[_Column]]:
    """The votes, and the columns that describe the actors. Amid the votes, one choice makes a column a vote."""
    clear = [column.number for column in columns if column.count_choices >= max(1, column.meanings[None])]
    if not clear:
        raise ParliamentError(
            "No column holds votes such as 1/-1, 1/0, voor/tegen or yea/nay. Name other codes with --yes and --no."
        )
    ballots: list[_Column] = []
    descriptive: list[_Column] = []
    for column in columns:
        is_amid = clear[0] <= column.number <= clear[-1]
        is_vote = not column.meanings[None] or (is_amid and column.count_choices)
        (ballots if is_vote else descriptive).append(column)
    return ballots, descriptive


def _actor_column(descriptive: list[_Column]) -> _Column:
    """The one with a heading that says so, else the first with text."""
    if not descriptive:
        raise ParliamentError("No column names the actors. Add one, or point at it with --actor.")
    return min(
        descriptive,
        key=lambda column: (column.heading.casefold() not in ACTOR_HEADINGS, "".join(column.cells).isdecimal()),
    )


def _meanings(ballots: list[_Column], lines: list[int], coding: Coding) -> dict[str, Meaning]:
    """Of each distinct cell. One that is unknown or ambiguous is an error."""
    meanings: dict[str, Meaning] = {}
    places: dict[Meaning, str] = {}
    for column in ballots:
        for cell in (cell for cell in dict.fromkeys(column.cells) if cell not in meanings):
            place = f"{cell[:60]!r} on line {lines[column.cells.index(cell)]}, {column}"
            if not (meaning := coding.meaning(cell)):
                raise ParliamentError(
                    f"{place}, is no known vote. Say what it means with --yes, --no or --absent, "
                    f"or leave the column out with --ignore {column.number}."
                )
            meanings[cell] = meaning
            places.setdefault(meaning, place)
    if Meaning.ZERO in places and Meaning.NO in places:
        raise ParliamentError(
            f"There is {places[Meaning.ZERO]}, and also {places[Meaning.NO]}, so 0 could mean against or no vote. "
            "Add --absent 0 or --no 0."
        )
    return meanings


def _legend(meanings: dict[str, Meaning]) -> str:
    codes: dict[Meaning, set[str]] = {Meaning.YES: set(), Meaning.NO: set(), Meaning.ABSENT: set()}
    for cell, meaning in meanings.items():
        codes[Meaning.NO if meaning is Meaning.ZERO else meaning].add(code_of(cell) or "empty")
    return " ".join(f"{key.value.capitalize()}: {', '.join(sorted(found))}." for key, found in codes.items() if found)


def _actors(names: _Column, lines: list[int]) -> list[str]:
    seen: dict[str, int] = {}
    for cell, line in zip(names.cells, lines, strict=False):
        if not (name := " ".join(cell.split())):
            raise ParliamentError(f"Line {line} names no actor in {names}. Fill it in, or choose another with --actor.")
        if seen.setdefault(name, line) != line:
            raise ParliamentError(
                f"{name[:60]!r} is on line {seen[name]} and on line {line}. Give each actor one row and a name of "
                f"their own, or choose another than {names} with --actor."
            )
    return list(seen)
