"""From a file to its rows of cells, with their line numbers."""

import csv
import gzip
import io
import re
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate, islice
from pathlib import Path
from typing import NamedTuple, TextIO

from parliament_assets.errors import ParliamentError

MAX_MEGABYTES = 1000
SEPARATORS = ",;\t|"
SAMPLE_CHARACTERS, LONGEST_HEADER = 300_000, 2_000_000
SAMPLE_ROWS = 10_000
BATCH_ROWS = 500  # few enough to stay in the processor's cache

SAVE_AS = "Save the sheet with the votes as 'CSV UTF-8'."
TAKE_CSV = "Take the publisher's CSV, or convert it to one."
OTHER_FORMATS = {  # by their first bytes
    rb"PK\x03\x04.*opendocument": f"an OpenDocument spreadsheet (.ods), not CSV. {SAVE_AS}",
    rb"PK\x03\x04.*(\[Content_Types\]|_rels/|docProps/|xl/)": f"an Excel workbook (.xlsx), not CSV. {SAVE_AS}",
    rb"PK\x03\x04": "a ZIP archive. Unpack it, and name the CSV with the votes.",
    rb"\xd0\xcf\x11\xe0": f"an Excel workbook (.xls), not CSV. {SAVE_AS}",
    rb"PAR1\x15": "a Parquet file, not CSV. `parliament export --format csv` writes the Kamer's votes as CSV.",
    rb"RD[XA][23]\n|X\n\x00\x00": "R data, not CSV. Load it in R, and save the votes with write.csv.",
    rb"<stata_dta>|[\x71-\x73][\x01\x02]\x01\x00": "a Stata file, not CSV. Save the votes with `export delimited`.",
    rb"\x1f\x8b": "packed with gzip. Give it a name that ends in .gz.",
    rb"%PDF-": f"a PDF, not CSV. {TAKE_CSV}",
    rb'(\xef\xbb\xbf)?\s*(\{\s*"|\[\s*[\[{])': f"JSON, not CSV. {TAKE_CSV}",
    rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype|html|\?xml)": f"a web page or XML, not CSV. {TAKE_CSV}",
    rb"[ \d]{12}[^,;\t|\n]{24}\d{20,}\r?\n": "a fixed-width .ord file, not CSV. Take Voteview's _votes.csv.",
}


class Row(NamedTuple):
    line: int
    cells: list[str]


class Batch(NamedTuple):
    lines: Sequence[int]
    rows: list[list[str]]


class CsvFile:
    def __init__(self, path: Path) -> None:
        self.content = _content(path)
        for start, description in OTHER_FORMATS.items():
            if re.match(start, self.content[:4096], re.DOTALL):
                raise ParliamentError(f"It is {description}")
        with self._text() as text:
            self.sample = text.read(SAMPLE_CHARACTERS) + text.readline(LONGEST_HEADER)

    def first_rows(self, separator: str) -> list[Row]:
        """Those of the sample, as far as they can be read with this separator."""
        reader = csv.reader(io.StringIO(self.sample), delimiter=separator, skipinitialspace=True)
        rows, line = [], 1
        try:
            for cells in islice(reader, SAMPLE_ROWS):
                rows.append(Row(line, list(map(str.strip, cells))))
                line = reader.line_num + 1
        except csv.Error:
            pass  # `batches` reports it, if the separator is the right one
        return [row for row in rows if any(row.cells)]

    def rows(self, separator: str) -> Iterator[Row]:
        """Those that are not empty, without the padding of their cells."""
        stripped = _Stripped()
        for batch in self.batches(separator):
            for line, cells in zip(*batch, strict=True):
                if any(cells := list(map(stripped.__getitem__, cells))):
                    yield Row(line, cells)

    def batches(self, separator: str, first_line: int = 1, width: int = 4, size: int = BATCH_ROWS) -> Iterator[Batch]:
        """Every row as it stands. A cell of several lines that could hold a row of `width` cells is an error."""
        with self._text() as text:
            reader = csv.reader(islice(text, first_line - 1, None), delimiter=separator, skipinitialspace=True)
            while True:
                line = first_line + reader.line_num
                rows: list[list[str]] = []
                try:
                    rows.extend(islice(reader, size))
                except csv.Error as error:
                    raise _invalid(_lines(rows, line, separator, width)[-1], str(error)) from None
                if not rows:
                    return
                if line + len(rows) == first_line + reader.line_num:
                    yield Batch(range(line, line + len(rows)), rows)
                else:
                    yield Batch(_lines(rows, line, separator, width)[:-1], rows)

    @contextmanager
    def _text(self) -> Iterator[TextIO]:
        buffer = io.BytesIO(self.content)
        try:
            yield io.TextIOWrapper(buffer, encoding="utf-8-sig")
        except UnicodeDecodeError as error:
            line = self.content.count(b"\n", 0, buffer.tell() - len(error.object) + error.start) + 1
            raise ParliamentError(f"Line {line} is not UTF-8 text. Save the file as 'CSV UTF-8'.") from None


def fitted(row: Row, width: int) -> list[str]:
    """The row's cells, as many as the header has."""
    if extra := next(filter(str.strip, row.cells[width:]), None):
        raise ParliamentError(
            f"Line {row.line} has more cells than the header: {extra[:60]!r} is in no column. "
            "Put quotes around a name that holds the separator."
        )
    return row.cells if len(row.cells) == width else (row.cells + [""] * width)[:width]


class _Stripped(dict[str, str]):
    """Millions of cells then share a few strings."""

    def __missing__(self, cell: str) -> str:
        return self.setdefault(cell, cell.strip())


def _content(path: Path) -> bytes:
    limit = MAX_MEGABYTES * 10**6
    try:
        if path.stat().st_size <= limit:
            with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
                if len(content := file.read(limit + 1)) <= limit:
                    return content
    except (OSError, EOFError, zlib.error) as error:
        raise ParliamentError(f"It cannot be read ({getattr(error, 'strerror', None) or error}).") from None
    raise ParliamentError(f"It holds more than the limit of {MAX_MEGABYTES:,} MB. Take a file of a shorter period.")


def _lines(rows: list[list[str]], first: int, separator: str, width: int) -> list[int]:
    """Where each row starts, and where the next would."""
    lines = list(accumulate((1 + "".join(cells).count("\n") for cells in rows), initial=first))
    for line, following, cells in zip(lines, lines[1:], rows, strict=False):
        if following > line + 1 and any("\n" in cell and cell.count(separator) >= width - 1 for cell in cells):
            raise _invalid(line, "a cell takes in the next row")
    return lines


def _invalid(line: int, reason: str) -> ParliamentError:
    return ParliamentError(f"Line {line} is not valid CSV ({reason}). Is a quote left open?")
