"""Values as text that stays text, in a terminal and in a spreadsheet. All CSV is written here."""

import csv
import json
import math
import re
from collections.abc import Collection, Iterable, Sequence
from decimal import Decimal
from functools import lru_cache
from typing import Any, TextIO

# Control characters but tab and newline, and the marks that reverse the direction of what follows.
CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
BYTE_ORDER_MARK = "\ufeff"  # without it, Excel does not read a file as UTF-8
FORMULA = re.compile(r"(?!-[0-9]+(\.[0-9]+)?\Z)(\t|\s*[=+\-@＝＋－＠])")  # a negative number is none


def as_text(value: Any) -> str:
    """Null is empty, and a nested value is JSON."""
    if value is None:
        return ""
    if isinstance(value, bool | list | tuple | dict):
        return as_json(value)
    return CONTROL.sub(" ", str(value))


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
    text = json.dumps(_plain(value), ensure_ascii=False, default=str)
    return CONTROL.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def write_csv(file: TextIO, columns: Sequence[str], rows: Iterable[Sequence[Any]], *, is_dutch: bool = False) -> None:
    """Open the file with `newline=""`. Excel in Dutch wants semicolons, a comma in numbers, and no JSON."""

    def cell(value: Any) -> Any:
        if value is None or type(value) is int:
            return value
        if isinstance(value, float | Decimal):
            return str(value).replace(".", "," if is_dutch else ".") if math.isfinite(value) else None
        text = as_flat(value) if is_dutch and not isinstance(value, str) else as_text(value)
        return f"'{text}" if FORMULA.match(text) else text

    remembered = lru_cache(1 << 12, typed=True)(cell)  # most cells repeat one a little above them

    def cells(row: Sequence[Any]) -> list[Any]:
        try:
            return list(map(remembered, row))
        except TypeError:  # a nested value has no hash
            return list(map(cell, row))

    writer = csv.writer(file, delimiter=";" if is_dutch else ",", lineterminator="\n")
    writer.writerow(cells(columns))
    writer.writerows(map(cells, rows))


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
