"""From a row per actor and a column per vote to the vote matrix."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from parliament_assets.compass.scaling import lookalikes
from parliament_assets.compass.scaling.coding import VALUES, Coding, legend
from parliament_assets.compass.scaling.columns import ColumnOptions, Condition, Header, nothing_selected
from parliament_assets.compass.scaling.layouts import ACTOR_NAMES, POLIS_ATTRIBUTES, POLIS_CODES, is_polis_matrix
from parliament_assets.compass.scaling.matrix import VoteMatrix
from parliament_assets.compass.scaling.sheet import Sheet
from parliament_assets.compass.scaling.wide_columns import SheetColumn, columns_of, split
from parliament_assets.errors import ParliamentError


def wide_matrix(sheet: Sheet, coding: Coding, options: ColumnOptions) -> VoteMatrix:
    header, notes = sheet.header, list(sheet.notes)
    actor = header.find(options.actor) if options.actor else None
    ignored = set(map(header.find, options.ignore))
    if is_polis := is_polis_matrix(header):
        coding = coding.with_codes(POLIS_CODES)
        actor = next(iter(header.having("participant")), 0) if actor is None else actor
        ignored |= set(header.having(POLIS_ATTRIBUTES)) - {actor}
        notes.append("Read as a Pol.is matrix: a row per participant and a column per comment.")
    if options.where:
        sheet = _selected(sheet, options.where)
        notes.append(f"Rows with {' and '.join(options.where)}: {len(sheet.rows):,}.")
    lines = [row.line for row in sheet.rows]
    columns = columns_of(sheet, coding)
    votes, others = split([column for column in columns if column.at not in {actor, *ignored}], coding)
    named = [column for column in columns if column.at == actor]
    if actor is not None and not named:
        raise ParliamentError(f"The actors belong in {header.describe(actor)}, which is empty.")
    if not (is_polis or options.transpose):
        _refuse_lookalikes(header, votes, others, named, coding)
    if not votes:
        raise ParliamentError(
            "No column holds votes such as 1/-1, 1/0, voor/tegen or yea/nay. Name other codes with --yes and --no."
        )
    values, codes = _values(header, votes, lines, coding)
    # What stands under the last vote, such as a source, is no actor.
    count = 1 + next(at for at in reversed(range(len(lines))) if any(column.cells[at] for column in votes))
    if options.transpose:
        notes.append(f"Actors are in the header. {codes}")
        actors, values = _actors_in_header(header, votes), values[:count].T
    else:
        names = named[0] if named else _actor_column(header, others)
        notes.append(f"Actors are in {header.describe(names.at)}. {codes}")
        others = [column for column in others if column is not names]
        actors, values = _actors(header, names, others, lines[:count]), values[:count]
    if unused := sorted({*ignored, *(column.at for column in others)}):
        notes.append(f"Not read as votes: {header.describe(*unused)}.")
    if count < len(lines):
        text = next(filter(None, sheet.rows[count].cells))
        notes.append(f"Left out from line {lines[count]} on, as it holds no votes: {text[:60]!r}.")
    return VoteMatrix(actors, values, notes)


def _selected(sheet: Sheet, where: Sequence[str]) -> Sheet:
    conditions = [Condition(text, sheet.header) for text in where]
    rows = [row for row in sheet.rows if all(each.admits(row.cells[each.column]) for each in conditions)]
    if not rows:
        raise nothing_selected(where)
    return sheet._replace(rows=rows)


def _refuse_lookalikes(
    header: Header, votes: list[SheetColumn], others: list[SheetColumn], named: list[SheetColumn], coding: Coding
) -> None:
    names = named or [column for column in others if column.at in header.having(ACTOR_NAMES)]
    if len(votes) < 2 or not any(len(column.counts) > len(column.cells) / 2 for column in names):
        lookalikes.refuse_long(header, votes, [*named, *others])
    lookalikes.refuse_one_roll_call(header, votes, others, coding)
    if votes and not names:
        lookalikes.refuse_transposed(header, others)


def _actor_column(header: Header, others: list[SheetColumn]) -> SheetColumn:
    """The one with a heading that says so, else the first with text."""
    if not (filled := [column for column in others if any(column.counts)]):
        raise ParliamentError(
            "No column names the actors. Add one, point at it with --actor, or --transpose if the header does."
        )
    headed = header.having(ACTOR_NAMES)
    return min(filled, key=lambda column: (column.at not in headed, "".join(column.counts).isdecimal()))


def _values(
    header: Header, votes: list[SheetColumn], lines: list[int], coding: Coding
) -> tuple[NDArray[np.float32], str]:
    """Rows x columns, and the legend."""

    def first(cell: str) -> tuple[SheetColumn, int]:
        return next((column, column.cells.index(cell)) for column in votes if cell in column.counts)

    def place(cell: str) -> str:
        column, row = first(cell)
        return f"line {lines[row]}, {header.describe(column.at)}"

    def other_remedy(cell: str) -> str:
        column, row = first(cell)
        if column.count_unknown == 1 and sum(not coding.meaning(each.cells[row]) for each in votes) > len(votes) / 2:
            return f", or delete line {lines[row]} if it is no actor"
        if sum(cell in each.counts for each in votes) == 1:
            return f", or leave the column out with --ignore {header.argument(column.at)}"
        return ""

    meanings = coding.decode(chain.from_iterable(column.counts for column in votes), place, other_remedy)
    values = {cell: VALUES[meaning] for cell, meaning in meanings.items()}
    columns = [np.fromiter(map(values.__getitem__, column.cells), np.float32, len(lines)) for column in votes]
    return np.array(columns).T, legend(meanings)


def _actors(header: Header, names: SheetColumn, others: list[SheetColumn], lines: list[int]) -> list[str]:
    def alternative() -> str:
        unique = [column for column in others if len(set(column.cells[: len(lines)]) - {""}) == len(lines)]
        return (
            f", or name them by {header.describe(unique[0].at)} with --actor {header.argument(unique[0].at)}"
            if unique
            else ""
        )

    seen: dict[str, int] = {}
    for cell, line in zip(names.cells, lines, strict=False):
        if not (name := " ".join(cell.split())):
            raise ParliamentError(
                f"Line {line} names no actor in {header.describe(names.at)}. Fill it in{alternative()}."
            )
        if seen.setdefault(name, line) != line:
            raise ParliamentError(
                f"{name[:60]!r} is on line {seen[name]} and on line {line}, in {header.describe(names.at)}. "
                f"Give each actor one row and a name of their own{alternative()}."
            )
    return list(seen)


def _actors_in_header(header: Header, votes: list[SheetColumn]) -> list[str]:
    seen: dict[str, int] = {}
    for column in votes:
        name = " ".join(header.headings[column.at].split())
        if not name or seen.setdefault(name, column.at) != column.at:
            raise ParliamentError(
                f"With --transpose, {header.describe(column.at)} needs a name of its own in the header."
            )
    return list(seen)
