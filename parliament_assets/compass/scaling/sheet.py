"""From a file to its table: the separator, and the header among titles and empty rows."""

import csv
import io
from collections.abc import Iterator
from itertools import dropwhile
from pathlib import Path
from typing import NamedTuple

from parliament_assets.compass.scaling.coding import Coding
from parliament_assets.errors import ParliamentError

MAX_MEGABYTES, MAX_CELLS = 30, 5_000_000
SEPARATORS = ",;\t|"
SAMPLE_CHARACTERS = 1_000_000


class Row(NamedTuple):
    line: int
    cells: list[str]


class Sheet(NamedTuple):
    header: list[str]  # empty names if the file has none
    rows: list[Row]  # each as wide as the header
    notes: list[str]


def read_sheet(path: Path, coding: Coding) -> Sheet:
    text = _text(path)
    separator = max(SEPARATORS, key=lambda separator: _count_choices(text[:SAMPLE_CHARACTERS], separator, coding))
    rows = list(_rows(text, separator))
    width = max((sum(map(bool, row.cells)) for row in rows), default=0)

    def is_title(row: Row) -> bool:
        filled = sum(map(bool, row.cells))
        return (filled <= width / 2 or filled == 1) and sum(map(coding.is_choice, row.cells)) < 2

    rows = list(dropwhile(is_title, rows))
    if len(rows) < 2:
        raise ParliamentError(
            "There is no table of votes in it. It needs a row per actor and a column per vote, "
            "separated by commas, semicolons, tabs or bars."
        )
    if _holds_votes(rows[0], coding):
        header = [""] * max(len(row.cells) for row in rows)
        return _squared(header, rows, [f"Line {rows[0].line} holds votes, so it is read as an actor, not a header."])
    header = rows[0].cells
    body = [row for row in rows[1:] if row.cells != header]
    if all(len(row.cells) == len(header) + 1 and row.cells[0] for row in body) and any(row.cells[-1] for row in body):
        header = ["", *header]  # R's write.table gives the row names no heading
    return _squared(header, body, [])


def _text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_MEGABYTES * 10**6 + 1)
    except OSError as error:
        raise ParliamentError(f"It cannot be read ({error.strerror}).") from None
    if len(content) > MAX_MEGABYTES * 10**6:
        raise ParliamentError(f"It is larger than the limit of {MAX_MEGABYTES} MB. Scale a shorter period.")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise ParliamentError(f"Line {line} is not UTF-8 text. Save the file as 'CSV UTF-8'.") from None


def _count_choices(sample: str, separator: str, coding: Coding) -> int:
    """The separator is the one that lays bare the most votes."""
    return sum(coding.is_choice(cell.strip('"')) for line in sample.splitlines() for cell in line.split(separator))


def _rows(text: str, separator: str) -> Iterator[Row]:
    """Those that are not empty, without the padding of their cells."""
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    line, count, widest = 1, 0, 0
    try:
        for cells in reader:
            if any(stripped := list(map(str.strip, cells))):
                count, widest = count + 1, max(widest, len(cells))
                if count * widest > MAX_CELLS:
                    raise ParliamentError(f"It has more than the limit of {MAX_CELLS:,} cells. Scale a shorter period.")
                if any(cell.count(separator) > 2 and "\n" in cell for cell in cells if reader.line_num > line):
                    raise csv.Error("a cell takes in the next row")
                yield Row(line, stripped)
            line = reader.line_num + 1
    except csv.Error as error:
        raise ParliamentError(f"Line {line} is not valid CSV ({error}). Is a quote left open?") from None


def _holds_votes(row: Row, coding: Coding) -> bool:
    """A header may number its votes 0, 1, 2, which starts like votes but repeats nothing."""
    choices = [cell for cell in row.cells if coding.is_choice(cell)]
    others = [cell for cell in row.cells if coding.meaning(cell) is None]
    is_numbering = len(set(choices)) == len(choices) and any(map(str.isdecimal, others))
    return len(choices) > max(1, len(others)) and not is_numbering


def _squared(header: list[str], rows: list[Row], notes: list[str]) -> Sheet:
    width = len(header)
    for line, cells in rows:
        if extra := next(filter(None, cells[width:]), None):
            raise ParliamentError(
                f"Line {line} has more cells than the header: {extra[:60]!r} is in no column. "
                "Put quotes around a name that holds the separator."
            )
    if short := [row.line for row in rows if any(header[len(row.cells) :])]:
        notes.append(f"Lines that end early: {len(short)}, from line {short[0]}. What they lack counts as no vote.")
    return Sheet(header, [Row(line, (cells + [""] * width)[:width]) for line, cells in rows], notes)
