"""Where a file's table starts, among titles and empty rows, and that table as a rectangle of cells."""

from collections import Counter
from collections.abc import Sequence
from itertools import dropwhile, pairwise
from typing import NamedTuple

from parliament_assets.compass.scaling.coding import Coding, code_of
from parliament_assets.compass.scaling.columns import Header
from parliament_assets.compass.scaling.csv_file import SEPARATORS, CsvFile, Row, fitted
from parliament_assets.compass.scaling.layouts import is_long_header, is_polis_matrix
from parliament_assets.compass.scaling.matrix import check_size
from parliament_assets.errors import ParliamentError

TOP_ROWS = 30  # in which a known header is looked for
NARROW = 5  # in a wider header, a number that recurs below it is chance
TOO_LARGE = "Scale a shorter period. If it has a row per actor and vote, name its --actor, --vote and --choice."


class Start(NamedTuple):
    separator: str
    line: int  # of the header, or of the first row in a file without one
    header: Header  # empty names if the file has none
    sample: list[Row]  # of the rows under it

    @property
    def has_header(self) -> bool:
        return any(self.header.headings)

    @property
    def notes(self) -> list[str]:
        return [] if self.has_header else [f"Line {self.line} holds votes, so it is not read as a header."]


class Sheet(NamedTuple):
    header: Header
    rows: list[Row]  # each as wide as the header
    notes: list[str]


def find_start(file: CsvFile, coding: Coding) -> Start:
    samples = {separator: file.first_rows(separator) for separator in SEPARATORS if separator in file.sample}
    for separator, rows in samples.items():
        for at, row in enumerate(rows[:TOP_ROWS]):
            if is_long_header(header := Header(row.cells)) or is_polis_matrix(header):
                return _start(separator, rows[at:])
    separator = max(SEPARATORS, key=lambda separator: _merit(file.sample, separator, coding))
    rows = samples.get(separator) or file.first_rows(separator)
    width = max((sum(map(bool, row.cells)) for row in rows), default=0)

    def is_title(row: Row) -> bool:
        filled = sum(map(bool, row.cells))
        return (filled <= width / 2 or filled == 1) and sum(map(coding.is_choice, row.cells)) < 2

    if not (rows := list(dropwhile(is_title, rows))):
        raise _no_table()
    if _holds_votes(rows[0], rows[1:], coding):
        return Start(separator, rows[0].line, Header([""] * max(len(row.cells) for row in rows)), rows)
    return _start(separator, rows)


def read_sheet(file: CsvFile, start: Start) -> Sheet:
    check_size(file.content.count(start.separator.encode()), TOO_LARGE)
    rows, widest = [], 0
    for row in file.rows(start.separator):
        if row.line >= start.line:
            rows.append(row)
            widest = max(widest, len(row.cells))
            check_size(len(rows) * widest, TOO_LARGE)
    if len(rows) < 2:
        raise _no_table()
    if not start.has_header:
        return _squared([""] * widest, rows, start.notes)
    body = [row for row in rows[1:] if row.cells != rows[0].cells]
    if not body:
        raise _no_table()
    return _squared(_headings(rows[0].cells, body), body, [])


def _no_table() -> ParliamentError:
    return ParliamentError(
        "There is no table of votes in it. It needs a row per actor and a column per vote, or a row per actor and "
        "vote, separated by commas, semicolons, tabs or bars."
    )


def _start(separator: str, rows: list[Row]) -> Start:
    header, *sample = rows
    return Start(separator, header.line, Header(_headings(header.cells, sample)), sample)


def _headings(header: list[str], body: Sequence[Row]) -> list[str]:
    """R's write.table gives the row names no heading."""
    is_short = all(len(row.cells) == len(header) + 1 and row.cells[0] for row in body)
    return ["", *header] if is_short and any(row.cells[-1] for row in body) else header


def _merit(sample: str, separator: str, coding: Coding) -> tuple[int, int]:
    """The separator is the one that lays bare the most votes, or else the commonest."""
    cells = Counter(cell for line in sample.splitlines() for cell in line.split(separator))
    return sum(count for cell, count in cells.items() if coding.is_choice(cell.strip('"'))), sample.count(separator)


def _holds_votes(row: Row, below: list[Row], coding: Coding) -> bool:
    """A header may number its votes 0, 1, 2 or name the answers yes, no. That looks like votes, but repeats nothing."""
    below = [other for other in below if other.cells != row.cells]
    choices = [code_of(cell) for cell in row.cells if coding.is_choice(cell)]
    others = {at: cell for at, cell in enumerate(row.cells) if coding.meaning(cell) is None}
    numbers = [int(code) for code in map(code_of, row.cells) if code.isdecimal()]
    if not choices or (len(numbers) > 2 and all(after == before + 1 for before, after in pairwise(numbers))):
        return False
    if len(choices) <= max(1, len(others)):  # with a row per actor and vote, the names and ids recur
        texts = {at: cell for at, cell in others.items() if len(row.cells) <= NARROW or not cell.isdecimal()}
        return any(texts.get(at) == cell for _, cells in below for at, cell in enumerate(cells))
    if len(set(choices)) < len(choices):
        return True
    recurs = any(code_of(cell) in choices for _, cells in below for cell in cells)
    return recurs and not any(map(str.isdecimal, others.values()))


def _squared(header: list[str], rows: list[Row], notes: list[str]) -> Sheet:
    if short := [row.line for row in rows if any(header[len(row.cells) :])]:
        notes.append(f"Lines that end early: {len(short)}, from line {short[0]}. What they lack counts as no vote.")
    return Sheet(Header(header), [Row(row.line, fitted(row, len(header))) for row in rows], notes)
