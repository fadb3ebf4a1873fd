"""In a table with a row per actor: which columns hold votes, and which describe the actors."""

from collections import Counter
from typing import NamedTuple

from parliament_assets.compass.scaling.coding import Coding, Meaning, code_of
from parliament_assets.compass.scaling.columns import key_of
from parliament_assets.compass.scaling.layouts import ACTOR_IDS
from parliament_assets.compass.scaling.sheet import Sheet

ATTRIBUTES = frozenset(
    map(
        key_of,
        f"""{ACTOR_IDS} id index district district_code district_number cd constituency kiesdistrict kieskring state
        state_code state_icpsr icpsr_state region province party party_code party_id partij fractie group group_id
        cluster chamber congress session term terms year age gender sex female male geslacht seat seats zetels seniority
        incumbent occupancy last_means""".split(),
    )
)
OWN_CODES, ENOUGH_VOTES = 3, 5  # a column with that many codes that that many others never use is not one of them


class SheetColumn(NamedTuple):
    at: int
    key: str
    cells: tuple[str, ...]
    counts: Counter[str]
    count_unknown: int
    count_choices: int

    @property
    def numbers(self) -> set[str]:
        return {code for code in map(code_of, self.counts) if code.isdecimal()}


def columns_of(sheet: Sheet, coding: Coding) -> list[SheetColumn]:
    """Those with a heading or a cell."""
    columns = []
    for at, cells in enumerate(zip(*(row.cells for row in sheet.rows), strict=True)):
        counts = Counter(cells)
        unknown = sum(count for cell, count in counts.items() if not coding.meaning(cell))
        choices = sum(count for cell, count in counts.items() if coding.is_choice(cell))
        if unknown and _numbers_rows(cells):
            choices = 0  # though they start with 0 or 1
        if any(counts) or sheet.header.headings[at]:
            columns.append(SheetColumn(at, sheet.header.keys[at], cells, counts, unknown, choices))
    return columns


def split(columns: list[SheetColumn], coding: Coding) -> tuple[list[SheetColumn], list[SheetColumn]]:
    """The votes, and the other columns. Amid the votes, one choice makes a column a vote."""
    candidates = [column for column in columns if not _is_attribute(column, coding)]
    clear = [column for column in candidates if column.count_choices >= max(1, column.count_unknown)]
    odd = {column.at for column in (*clear[:1], *clear[-1:]) if _has_own_codes(column, clear)}
    places = [column.at for column in clear if column.at not in odd]
    votes = {
        column.at
        for column in candidates
        if places and column.at not in odd
        if not column.count_unknown or (places[0] <= column.at <= places[-1] and column.count_choices)
    }
    return [column for column in columns if column.at in votes], [
        column for column in columns if column.at not in votes
    ]


def _numbers_rows(cells: tuple[str, ...]) -> bool:
    return cells[0] in ("0", "1") and all(cell == str(number) for number, cell in enumerate(cells, int(cells[0])))


def _is_attribute(column: SheetColumn, coding: Coding) -> bool:
    """A bill may be called 'gender' too: then its column says yes, no or -1."""
    return column.key in ATTRIBUTES and not any(
        coding.meaning(cell) in (Meaning.YES, Meaning.NO) and not code_of(cell).isdecimal() for cell in column.counts
    )


def _has_own_codes(column: SheetColumn, votes: list[SheetColumn]) -> bool:
    own = column.numbers
    if len(own) < OWN_CODES or len(votes) <= ENOUGH_VOTES:
        return False
    return len(own.difference(*(other.numbers for other in votes if other is not column))) >= OWN_CODES
