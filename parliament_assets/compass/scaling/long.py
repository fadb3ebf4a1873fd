"""From a row per actor and vote to the vote matrix. Cells become numbers batch by batch, as there are millions."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from parliament_assets.compass.scaling.coding import VALUES, legend
from parliament_assets.compass.scaling.columns import ColumnOptions, Condition, key_of, label_of, nothing_selected
from parliament_assets.compass.scaling.csv_file import Batch, CsvFile, Row, fitted
from parliament_assets.compass.scaling.layouts import PERIODS, Roles
from parliament_assets.compass.scaling.matrix import VoteMatrix, check_size
from parliament_assets.compass.scaling.sheet import Start
from parliament_assets.compass.scaling.wording import listed
from parliament_assets.errors import ParliamentError

Numbers = NDArray[np.int32]
Indices = NDArray[np.intp]
GROUPED = re.compile(r"[1-9]\d{0,2}([,. ]\d{3})+")  # a spreadsheet shows the id 14001 as 14,001
MISSING = frozenset({"NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "None", "<NA>"})
STRAY_CONFLICTS = 0.001  # up to this share they are slips in the source; beyond it the columns are the wrong ones


class _Labels(dict[str, int]):
    """Numbers the distinct values of a column, whatever their padding or letter case. Empty is 0."""

    def __init__(self) -> None:
        self.labels = [""]
        self._numbers = {"": 0}

    def __missing__(self, cell: str) -> int:
        label = label_of(cell)
        self[cell] = number = self._numbers.setdefault(
            unicodedata.normalize("NFKC", label).casefold(), len(self.labels)
        )
        if number == len(self.labels):
            self.labels.append(label)
        return number

    def encode(self, rows: list[list[str]], at: int) -> Numbers:
        return np.fromiter(map(self.__getitem__, map(itemgetter(at), rows)), np.int32, len(rows))


class _Verdicts(dict[str, bool]):
    def __init__(self, judge: Callable[[str], bool]) -> None:
        self._judge = judge

    def __missing__(self, cell: str) -> bool:
        return self.setdefault(cell, self._judge(cell))


class LongTable:
    def __init__(self, file: CsvFile, start: Start, roles: Roles, options: ColumnOptions) -> None:
        self._file, self._start, self._roles, self._where = file, start, roles, options.where
        self._header = start.header
        self._notes = start.notes
        self._chamber = set(self._header.having("chamber")) - set(map(self._header.find, options.ignore))
        time = [] if roles.time is None else [roles.time]
        read = (roles.actor, *roles.vote, roles.choice, *roles.names, *time, *self._chamber)
        self._labels = {at: _Labels() for at in (*read, *self._header.having(PERIODS)[:1])}
        self._lines, self._columns = self._read()

    def matrix(self) -> VoteMatrix:
        header, roles = self._header, self._roles
        actors, count_actors = _renumbered([self._columns[roles.actor]])
        votes, count_votes = _renumbered([self._columns[at] for at in roles.vote])
        if count_votes == 1:
            raise ParliamentError(
                f"It holds one roll call, by {header.describe(*roles.vote)}, and one vote gives no positions."
            )
        for count, columns, option in ((count_actors, [roles.actor], "--actor"), (count_votes, roles.vote, "--vote")):
            if count == len(actors):
                raise ParliamentError(
                    f"No two rows agree in {header.describe(*columns)}, so nothing can be compared. "
                    f"For a row per actor and vote, {option} must name a column whose values recur."
                )
        values, codes = self._values()
        matrix = self._filled(actors.astype(np.intp) * count_votes + votes, values, count_actors * count_votes)
        notes = [
            f"Read as {roles.title + ': ' if roles.title else ''}a row per actor and vote. "
            f"Actors are in {header.describe(roles.actor)}, votes in {header.describe(*roles.vote)}, "
            f"choices in {header.describe(roles.choice)}. {codes}",
            *([f"Rows with {' and '.join(self._where)}: {len(actors):,}."] if self._where else []),
            *self._period_note(),
            *self._lone_note(votes),
            *([roles.remark] if roles.remark and not self._where else []),
            *self._notes,
        ]
        return VoteMatrix(self._names(actors, count_actors), matrix.reshape(count_actors, count_votes), notes)

    def _read(self) -> tuple[Numbers, dict[int, Numbers]]:
        lines: list[Numbers] = []
        parts: dict[int, list[Numbers]] = {at: [] for at in self._labels}
        votes: set[tuple[int, ...]] = set()
        for batch in self._selected():
            lines.append(np.array(batch.lines, np.int32))
            for at, labels in self._labels.items():
                parts[at].append(labels.encode(batch.rows, at))
            self._check_one_chamber()
            votes.update(zip(*(parts[at][-1].tolist() for at in self._roles.vote), strict=True))
            self._check_size(self._count(self._roles.actor) * len(votes))
        if not lines:
            raise nothing_selected(self._where) if self._where else ParliamentError("It has a header, but no votes.")
        return np.concatenate(lines), {at: np.concatenate(parts.pop(at)) for at in self._labels}

    def _selected(self) -> Iterator[Batch]:
        """The rows that hold an actor and a vote, and meet the conditions."""
        conditions = [Condition(text, self._header) for text in self._where]
        verdicts = [(condition.column, _Verdicts(condition.admits)) for condition in conditions]
        ids = (self._roles.actor, *self._roles.vote)
        headings = {self._header.keys[at] for at in ids}
        # Only a batch with a blank or a heading where an id belongs needs a closer look.
        is_odd = _Verdicts(lambda cell: not key_of(cell) or key_of(cell) in headings)
        remarks: list[Row] = []
        numbered, count_unnamed = [at for at in ids if self._holds_numbers(at)], 0
        for lines, rows in self._batches():
            if set(map(len, rows)) != {len(self._header)} or any(
                any(map(is_odd.__getitem__, set(map(itemgetter(at), rows)))) for at in ids
            ):
                lines, rows = self._tidied(Batch(lines, rows), remarks)
            for at, admitted in verdicts:
                kept = [index for index, cells in enumerate(rows) if admitted[cells[at]]]
                lines, rows = [lines[index] for index in kept], [rows[index] for index in kept]
            for at in numbered:
                if not MISSING.isdisjoint(map(itemgetter(at), rows)):
                    kept = [index for index, cells in enumerate(rows) if cells[at] not in MISSING]
                    count_unnamed += len(rows) - len(kept)
                    lines, rows = [lines[index] for index in kept], [rows[index] for index in kept]
            if rows:
                yield Batch(lines, rows)
        if count_unnamed:
            self._notes.append(f"Rows left out, as the number of their actor or vote is missing: {count_unnamed:,}.")
        if remarks:
            line, cells = remarks[0]
            self._notes.append(
                f"Lines left out, as they hold no vote: {len(remarks):,}, from line {line}: "
                f"{' '.join(filter(None, cells))[:60]!r}."
            )

    def _holds_numbers(self, at: int) -> bool:
        """Only among numbers is NA a missing value. Among names it may be Namibia."""
        cells = [row.cells[at] for row in self._start.sample if at < len(row.cells)]
        return sum(label_of(cell).isdecimal() for cell in cells) > len(cells) / 2

    def _batches(self) -> Iterator[Batch]:
        batches = self._file.batches(self._start.separator, self._start.line, len(self._header))
        if self._start.has_header:
            lines, rows = next(batches)
            yield Batch(lines[1:], rows[1:])
        yield from batches

    def _tidied(self, batch: Batch, remarks: list[Row]) -> Batch:
        """Without empty rows, remarks, and the headers of files that were pasted together."""
        roles, header = self._roles, self._header
        lines, rows = [], []
        for line, given in zip(*batch, strict=True):
            cells = given if len(given) == len(header) else fitted(Row(line, given), len(header))
            if all(key_of(cells[at]) == header.keys[at] for at in (roles.actor, roles.choice)):
                continue
            if not (blanks := [at for at in (roles.actor, *roles.vote) if not key_of(cells[at])]):
                lines.append(line)
                rows.append(cells)
            elif roles.coding.is_choice(cells[roles.choice]):
                raise ParliamentError(
                    f"Line {line} has a choice, but {header.describe(blanks[0])} is empty. Fill it in."
                )
            elif any(map(str.strip, cells)):
                remarks.append(Row(line, cells))
        return Batch(lines, rows)

    def _count(self, at: int) -> int:
        return len(self._labels[at].labels) - 1

    def _check_one_chamber(self) -> None:
        for at in self._chamber:
            if len(chambers := self._labels[at].labels[1:]) > 1:
                raise ParliamentError(
                    f"It holds the chambers {listed(chambers)}, which vote apart and so have no common scale. "
                    f"Add {' or '.join(self._header.where(at, chamber) for chamber in chambers[:2])}."
                )

    def _check_size(self, count_cells: int) -> None:
        if periods := self._header.having(PERIODS):
            example = self._header.where(periods[0], self._labels[periods[0]].labels[-1])
        else:
            example = self._header.where(self._roles.vote[-1], "FROM..TO")
        check_size(count_cells, f"Choose a shorter period, as with {example}.")

    def _period_note(self) -> list[str]:
        return [
            f"It spans {self._count(at)} values of {self._header.headings[at]}, and each actor gets one position for "
            f"all of them. For one alone, add for example {self._header.where(at, self._labels[at].labels[-1])}."
            for at in self._header.having(PERIODS)[:1]
            if self._count(at) > 1
        ]

    def _lone_note(self, votes: Numbers) -> list[str]:
        """A slip in an id makes a vote of its own."""
        if not len(lone := np.flatnonzero((np.bincount(votes) == 1)[votes])):
            return []
        return [f"Votes that have only one row, and so say nothing: {len(lone):,}, from line {self._lines[lone[0]]}."]

    def _values(self) -> tuple[NDArray[np.float32], str]:
        """Of each row, and the legend."""
        at = self._roles.choice
        labels, numbers = self._labels[at].labels, self._columns[at]

        def place(cell: str) -> str:
            return f"line {self._lines[(numbers == labels.index(cell)).argmax()]}, {self._header.describe(at)}"

        if len(labels) == 1:
            raise ParliamentError(f"The choices belong in {self._header.describe(at)}, which is empty.")
        meanings = self._roles.coding.decode(labels if numbers.min() == 0 else labels[1:], place)
        values = np.array([VALUES[meanings[label]] if label in meanings else np.nan for label in labels], np.float32)
        return values[numbers], legend(meanings)

    def _filled(self, cells: Indices, values: NDArray[np.float32], size: int) -> NDArray[np.float32]:
        """`cells` has each row's place in the flat matrix."""
        matrix = np.full(size, np.nan, np.float32)
        matrix[cells] = values
        is_taken = np.zeros(size, bool)
        is_taken[cells] = True
        if (count_taken := np.count_nonzero(is_taken)) == len(cells):
            return matrix
        rows = np.flatnonzero(np.bincount(cells)[cells] > 1)
        rows = rows[np.lexsort((self._times(rows), cells[rows]))]
        is_repeat = cells[rows[1:]] == cells[rows[:-1]]
        if self._roles.time is not None:
            last = rows[np.append(~is_repeat, True)]
            matrix[cells[last]] = values[last]
            self._notes.append(f"Votes that were cast again: {len(cells) - count_taken:,}. The latest counts.")
            return matrix
        signs = np.nan_to_num(values[rows])
        clashes = np.flatnonzero(is_repeat & (signs[1:] != signs[:-1]))
        if not len(clashes):
            self._notes.append(f"Rows that repeat another, and count once: {len(cells) - count_taken:,}.")
            return matrix
        first, second = rows[clashes[0] : clashes[0] + 2]
        if len(clashes) > STRAY_CONFLICTS * count_taken:
            raise self._conflict(first, second)
        matrix[doubtful := np.unique(cells[rows[clashes]])] = np.nan
        self._notes.append(
            f"Choices that two rows give differently, and that count as no vote: {len(doubtful):,}, "
            f"such as on lines {self._lines[first]} and {self._lines[second]}."
        )
        return matrix

    def _times(self, rows: Indices) -> NDArray[np.float64]:
        if (at := self._roles.time) is None:
            return np.zeros(len(rows))
        times = []
        for row in rows:
            label = self._labels[at].labels[self._columns[at][row]]
            if not (digits := label.translate(str.maketrans("", "", ",. '"))).isdecimal():  # Excel writes 1.5E+12
                raise ParliamentError(
                    f"{label[:60]!r} on line {self._lines[row]}, {self._header.describe(at)}, is no exact time, so it "
                    "is unknown which of two votes came last. Take the file as it was published."
                )
            times.append(float(digits))
        return np.array(times)

    def _conflict(self, first: np.intp, second: np.intp) -> ParliamentError:
        header, roles = self._header, self._roles
        lines = int(self._lines[first]), int(self._lines[second])
        one, other = (
            fitted(
                Row(line, next(self._file.batches(self._start.separator, line, len(header), 1)).rows[0]), len(header)
            )
            for line in lines
        )
        remedy = "Delete one of them."
        if differing := [
            header.headings[at]
            for at in range(len(header))
            if one[at] != other[at] and at != roles.choice and header.headings[at]
        ]:
            votes = " ".join(f"--vote {header.argument(at)}" for at in roles.vote)
            remedy = (
                f"They differ in {listed(differing)}. If such a column tells two votes apart, add {votes} "
                "--vote COLUMN; if it tells two actors apart, --actor COLUMN."
            )
        return ParliamentError(
            f"Lines {lines[0]} and {lines[1]} give {one[roles.actor][:60]!r} two choices in one vote, "
            f"by {header.describe(*roles.vote)}. {remedy}"
        )

    def _names(self, actors: Numbers, count: int) -> list[str]:
        """An actor has the name of its last row, with its id if another has that name too."""
        last = np.zeros(count, np.intp)
        np.maximum.at(last, actors, np.arange(len(actors)))

        def labels(at: int) -> list[str]:
            return [self._labels[at].labels[number] for number in self._columns[at][last]]

        ids = [re.sub(r"\D", "", id_) if GROUPED.fullmatch(id_) else id_ for id_ in labels(self._roles.actor)]
        parts = zip(ids, *map(labels, self._roles.names), strict=True)
        names = [" ".join(part for part in name if part not in ("", "NA")) or id_ for id_, *name in parts]
        counts = Counter(names)
        return [name if counts[name] == 1 else f"{name} ({id_})" for name, id_ in zip(names, ids, strict=True)]


def _renumbered(columns: list[Numbers]) -> tuple[Numbers, int]:
    """Each row's combination of values as a number from 0, and how many there are."""
    numbers, *others = [column - 1 for column in columns if column.max() > 1] or [columns[0] - 1]
    for other in others:
        combined = numbers.astype(np.int64) * (int(other.max()) + 1) + other
        numbers = np.searchsorted(np.unique(combined), combined).astype(np.int32)
    return numbers, int(numbers.max()) + 1
