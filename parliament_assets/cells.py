"""Values as text that stays text, in a terminal and in a spreadsheet. All CSV is written here."""

import json
import math
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from datetime import date
from decimal import Decimal
from itertools import chain, islice
from types import NoneType
from typing import Any, TextIO

Columns = Sequence[Sequence[Any]]
PAGE_ROWS = 1000  # are formatted at a time, and a table's columns are measured on them
# Control characters but tab and newline, and the marks that reverse the direction of what follows.
CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
BYTE_ORDER_MARK = "\ufeff"  # without it, Excel does not read a file as UTF-8
FORMULA = re.compile(r"(?!-[0-9]+(\.[0-9]+)?\Z)(\t|\s*[=+\-@＝＋－＠])")  # a negative number is none
_JSON = json.JSONEncoder(ensure_ascii=False, default=str)


def as_text(value: Any) -> str:
    """Null is empty, and a nested value is JSON."""
    if type(value) is not str:
        if isinstance(value, bool | list | tuple | dict):
            return as_json(value)
        value = "" if value is None else str(value)
    return value if value.isprintable() else CONTROL.sub(" ", value)


def as_flat(value: Any) -> str:
    """A nested value in words, for a cell in Excel in Dutch: `SP, PVV`, or `party: SP, share: 0,5 | party: PVV`."""
    value = _plain(value)
    if isinstance(value, dict) and "motion_id" in value and "title" in value:  # a vote that is cited
        return as_text(value.get("case_number") or value["motion_id"])
    if isinstance(value, dict):
        return ", ".join(f"{name}: {text}" for name, item in value.items() if (text := as_flat(item)))
    if isinstance(value, list):
        texts = list(map(as_flat, value))
        has_parts = any(isinstance(item, dict | list | float) for item in value) or any("," in text for text in texts)
        return (" | " if has_parts else ", ").join(texts)
    return str(value).replace(".", ",") if isinstance(value, float) else as_text(value)


def as_json(value: Any) -> str:
    text = _JSON.encode(value if type(value) is str else _plain(value))
    return text if text.isprintable() else CONTROL.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def paged(rows: Iterable[Sequence[Any]]) -> Iterator[Columns]:
    """Each page as its columns."""
    rest = iter(rows)
    while page := list(islice(rest, PAGE_ROWS)):
        yield list(zip(*page, strict=True))


def formatted(column: Sequence[Any], format: Callable[[Any], str]) -> Sequence[str]:
    """A value that recurs is formatted once, as most cells repeat one above them."""
    try:
        distinct = set(column)
    except TypeError:  # a nested value has no hash
        return list(map(format, column))
    # True equals 1 and 0.0 equals -0.0, but they read differently.
    is_safe = set(map(type, distinct)) <= {str, date, NoneType} or set(map(type, column)) - {NoneType} in (
        {int},
        {bool},
    )
    if not is_safe or len(distinct) > len(column) / 2:
        return list(map(format, column))
    return list(map({value: format(value) for value in distinct}.__getitem__, column))


def write_csv(file: TextIO, columns: Sequence[str], rows: Iterable[Sequence[Any]], *, is_dutch: bool = False) -> None:
    """Open the file with `newline=""`."""
    file.writelines(csv_text(columns, paged(rows), is_dutch=is_dutch))


def csv_text(names: Sequence[str], pages: Iterable[Columns], *, is_dutch: bool) -> Iterator[str]:
    """Excel in Dutch wants semicolons, a comma in numbers, and no JSON. The csv module would take twice as long."""
    separator, point = ";," if is_dutch else ",."

    def cell(value: Any) -> str:
        if type(value) is str:
            text = as_text(value)
        elif isinstance(value, float | Decimal):
            return str(value).replace(".", point) if math.isfinite(value) else ""
        else:
            text = as_flat(value) if is_dutch else as_text(value)
        if not text[:1].isalnum() and FORMULA.match(text):
            text = f"'{text}"
        return '"' + text.replace('"', '""') + '"' if separator in text or '"' in text or "\n" in text else text

    for page in chain(paged([names]), pages):
        cells: Iterable[Sequence[str]] = zip(*(formatted(column, cell) for column in page), strict=True)
        if len(page) > PAGE_ROWS:  # a matrix of votes, whose cells repeat along its few rows
            cells = (formatted(row, cell) for row in zip(*page, strict=True))
        lines = map(separator.join, cells)
        yield "\n".join(line or '""' for line in lines) + "\n"  # a reader would skip an empty line


def with_json_read(rows: Iterable[Sequence[Any]], places: Collection[int]) -> Iterable[Sequence[Any]]:
    """DuckDB hands over a column of type JSON as text, which `as_flat` would leave as it is."""
    if not places:
        return rows
    return ([json.loads(cell) if cell and at in places else cell for at, cell in enumerate(row)] for row in rows)


def _plain(value: Any) -> Any:
    """JSON has no NaN, no decimals, no named tuples, and only strings for keys."""
    if isinstance(value, float | Decimal):
        return float(value) if math.isfinite(value) else None
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, dict):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return value
