"""Checks the values in records. An odd one reads as missing; a field that is odd in most records is a changed API."""

import logging
import re
from collections.abc import Callable
from operator import itemgetter
from types import NoneType
from typing import Any

from parliament_assets.quarters import moment_of
from parliament_assets.sources.odata.shapes import Shape, ShapeError
from parliament_assets.sources.protocol import Record

log = logging.getLogger(__name__)
GUID = re.compile(r"[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}")
LONGEST_TEXT = 10_000
FEWEST_FOR_A_CHANGE = 5  # odd values of one field; fewer are stray records, however small the answer
NUMBERS = {"FractieGrootte", "Volgnummer", "Volgorde", "AgendapuntZaakBesluitVolgorde", "Kamerstukdossier.Nummer"}
FLAGS = {"Verwijderd", "Vergissing"}
TIMES = {"Datum", "Aanvangstijd", "Van", "TotEnMet", "ApiGewijzigdOp"}
# A seat with no end is still held, so one whose end cannot be read must not pass for that.
NEEDED = {"Id", "TotEnMet"}


def checked(shape: Shape, records: list[Record]) -> list[Record]:
    """The records and those under them, changed in place. One whose Id or end is odd is left out."""
    left_out = _check(shape, records)
    return [record for record in records if id(record) not in left_out]


def _check(shape: Shape, records: list[Record]) -> set[int]:
    left_out = set()
    for name in shape.names["v4"]:
        for record in _with_odd(shape.entity, name, records):
            value = record[name]
            record[name] = (
                value[:LONGEST_TEXT] if _test(shape.entity, name) is _is_text and type(value) is str else None
            )
            if name in NEEDED:
                left_out.add(id(record))
    for name, related in shape.one.items():
        if unusable := _check(related, [record[name] for record in records if record[name]]):
            for record in records:
                record[name] = None if id(record[name]) in unusable else record[name]
    for name, related in shape.many.items():
        if unusable := _check(related, [child for record in records for child in record[name]]):
            for record in records:
                record[name] = [child for child in record[name] if id(child) not in unusable]
    return left_out


def _with_odd(entity: str, name: str, records: list[Record]) -> list[Record]:
    is_valid, values = _test(entity, name), list(map(itemgetter(name), records))
    # Few values differ. As keys of a set, though, 1 would pass for True, and a list for nothing.
    is_uniform = set(map(type, values)) - {NoneType} in ({str}, {int}, {bool}, set())
    if is_uniform and all(map(is_valid, set(values) - (set() if name == "Id" else {None}))):
        return []
    given = [record for record in records if record[name] is not None or name == "Id"]
    if not (odd := [record for record in given if not is_valid(record[name])]):
        return []
    # By Id, since one sitting or dossier comes with each decision under it.
    count_odd, count_given = (len({str(record["Id"]) for record in some}) for some in (odd, given))
    example = f"{odd[0][name]!r:.40}"
    if count_odd >= FEWEST_FOR_A_CHANGE and 2 * count_odd > count_given:
        raise ShapeError(f"The API has changed shape: {entity}.{name} is of another type, such as {example}.")
    log.warning(
        "%s %.40s has %s for %s, which is not used (%d in all).", entity, odd[0]["Id"], example, name, count_odd
    )
    return odd


def _test(entity: str, name: str) -> Callable[[Any], object]:
    if name.endswith("Id"):
        return lambda value: type(value) is str and GUID.fullmatch(value)
    if name in NUMBERS or f"{entity}.{name}" in NUMBERS:
        return lambda value: type(value) is int and abs(value) < 2**31
    if name in FLAGS:
        return lambda value: type(value) is bool
    return moment_of if name in TIMES else _is_text


def _is_text(value: Any) -> bool:
    return type(value) is str and len(value) <= LONGEST_TEXT
