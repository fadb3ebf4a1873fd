"""Prints rows on stdout as a table, CSV or JSON, and remarks on stderr. Rows are printed as they arrive."""

import io
import os
import shutil
import sys
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal
from enum import StrEnum
from functools import partial
from itertools import chain
from typing import Any, NamedTuple, TextIO, TypeVar

import typer

from parliament_assets.cells import BYTE_ORDER_MARK, PAGE_ROWS, Columns, as_json, as_text, csv_text, formatted, paged

Row = Sequence[Any]
Item = TypeVar("Item")
NARROWEST_TEXT = 14  # rather than squeeze a column of text further, a terminal gets one block per row
GAP = 2


class Format(StrEnum):
    table = "table"
    csv = "csv"
    csv_nl = "csv-nl"
    json = "json"


def print_rows(columns: Sequence[str], rows: Iterable[Row], format: Format, title: str | None = None) -> None:
    """Only a table has a title, and only a table rounds: to three decimals."""
    _print_pages(columns, paged(rows), format, title)


def print_columns(names: Sequence[str], columns: Columns, format: Format) -> None:
    """As `print_rows`, for a list so long that making rows of it would show."""
    starts = range(0, len(columns[0]), PAGE_ROWS)
    _print_pages(names, ([column[at : at + PAGE_ROWS] for column in columns] for at in starts), format, None)


def _print_pages(names: Sequence[str], pages: Iterable[Columns], format: Format, title: str | None) -> None:
    with _printing():
        if format == Format.table:
            _print_table(names, pages, title)
        elif format == Format.json:
            _print_json(names, pages)
        else:
            is_dutch = format == Format.csv_nl
            sys.stdout.write(BYTE_ORDER_MARK * (is_dutch and not sys.stdout.isatty()))
            sys.stdout.writelines(csv_text(names, pages, is_dutch=is_dutch))


def one_more(limit: int) -> int:
    """What to ask a query for, so that `cut_to` can tell whether there is more. 0 is no limit."""
    return limit and limit + 1


def cut_to(limit: int, rows: list[Item]) -> list[Item]:
    """The first rows. A list that is cut says so."""
    if 0 < limit < len(rows):
        note_cut(limit)
    return rows[: limit or None]


def note_cut(limit: int) -> None:
    note(f"The list is cut at {limit:,}; --limit 0 lists all.")


def print_line(text: str = "", **style: Any) -> None:
    """`style` is that of `typer.secho`, and shows on a terminal only."""
    with _printing():
        typer.secho(as_text(text), **style)


def print_prose(text: str, **style: Any) -> None:
    """Like `print_line`, but wrapped on a terminal."""
    print_line(_wrapped(sys.stdout, text), **style)


def note(text: str) -> None:
    try:
        _write_prose(sys.stderr, text)
    except OSError:  # a run does not end because nobody can read its remarks
        _discard(sys.stderr.fileno())


def replace_closed_streams() -> None:
    """After `>&-`. Else the next file that is opened would take the stream's place, and be written to."""
    for descriptor, name in enumerate(("stdin", "stdout", "stderr")):
        if getattr(sys, name) is None:
            _discard(descriptor)
            setattr(sys, name, os.fdopen(descriptor, "w" if descriptor else "r", encoding="utf-8", errors="replace"))


def _discard(descriptor: int) -> None:
    os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    os.set_inheritable(descriptor, True)


def note_all(remarks: Iterable[str]) -> None:
    for remark in dict.fromkeys(remarks):
        note(remark)


def _write_prose(stream: TextIO, text: str) -> None:
    stream.write(_wrapped(stream, text) + "\n")


def _wrapped(stream: TextIO, text: str) -> str:
    """On a terminal a line breaks at spaces only, so that a URL or a path can still be copied."""
    lines = as_text(text).split("\n")
    if stream.isatty():
        wrapper = textwrap.TextWrapper(
            shutil.get_terminal_size().columns, break_long_words=False, break_on_hyphens=False
        )
        lines = [wrapper.fill(line) for line in lines]
    return "\n".join(lines)


@contextmanager
def _printing() -> Iterator[None]:
    """A pipe or a file gets UTF-8, whatever the system's own encoding is."""
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        yield
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader has seen enough. Python flushes once more as it exits, which must not fail again.
        _discard(sys.stdout.fileno())
        raise SystemExit(0) from None


class _Page(NamedTuple):
    header: list[str]
    columns: list[Sequence[str]]
    widths: list[int]  # with the header
    is_number: list[bool]


def _print_json(names: Sequence[str], pages: Iterable[Columns]) -> None:
    # A select may repeat a name, and an object may not.
    keys = [f"{name}_{at + 1}" if name in names[:at] else name for at, name in enumerate(names)]
    members = [partial(_member, f"{as_json(key)}: ") for key in keys]
    opening = "[\n{"
    for page in pages:
        rows = zip(*map(formatted, page, members), strict=True)
        sys.stdout.writelines([opening, "},\n{".join(map(", ".join, rows))])
        opening = "},\n{"
    sys.stdout.write("[]\n" if opening.startswith("[") else "}\n]\n")


def _member(key: str, value: Any) -> str:
    return key + as_json(value)


def _print_table(names: Sequence[str], pages: Iterable[Columns], title: str | None) -> None:
    if title:
        _write_prose(sys.stdout, title + "\n")
    number = -1
    for number, values in enumerate(pages):
        page = _measured(names, values)
        if sys.stdout.isatty():
            _draw(page)
            continue
        # In a pipe or a file, a row is one line, however long.
        layout = (" " * GAP).join(
            f"%{width if is_number else -width}s" for width, is_number in zip(page.widths, page.is_number, strict=True)
        )
        rows = chain([] if number else [tuple(page.header)], zip(*page.columns, strict=True))
        sys.stdout.write("\n".join(map(str.rstrip, map(layout.__mod__, rows))) + "\n")
    if number < 0:
        note("No rows.")


def _measured(names: Sequence[str], values: Columns) -> _Page:
    header, columns = list(map(_cell, names)), [formatted(column, _cell) for column in values]
    widths = [max(map(len, {name, *column})) for name, column in zip(header, columns, strict=True)]
    return _Page(header, columns, widths, [all(map(_is_number_or_null, column)) for column in values])


def _is_number_or_null(value: Any) -> bool:
    return value is None or (isinstance(value, int | float | Decimal) and not isinstance(value, bool))


def _cell(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:z.3f}"
    if isinstance(value, (list, tuple)) and all(isinstance(item, str | float) for item in value):
        return ", ".join(map(_cell, value))
    return " ".join(as_text(value).split())


def _draw(page: _Page) -> None:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    console = Console(highlight=False)
    header, lines = page.header, list(zip(*page.columns, strict=True))
    # A header may break at its underscores, so that it need not be what makes its column wide.
    labels = [name.replace("_", " ") for name in header]
    needs = [
        max(*(min(len(cell), NARROWEST_TEXT) for cell in column), *map(len, label.split() or [""]))
        for label, column in zip(labels, page.columns, strict=True)
    ]
    table = Table(box=None, pad_edge=False, padding=(0, GAP // 2))
    room = console.width - GAP * (len(header) - 1)
    if sum(needs) <= room:
        for label, width, is_number in zip(labels, _widen(needs, page, room), page.is_number, strict=True):
            table.add_column(Text(label), width=width, justify="right" if is_number else "left", overflow="fold")
        for line in lines:
            table.add_row(*map(Text, line))
    else:
        table.show_header = False
        table.add_column(style="bold", overflow="fold")
        table.add_column(overflow="fold")
        for line in lines:
            for name, cell in zip(header, line, strict=True):
                table.add_row(Text(name), Text(cell))
            table.add_row()
    console.print(table)


def _widen(needs: list[int], page: _Page, room: int) -> list[int]:
    """Share the spare room: among the cells that are wrapped first, then among the headers."""
    widths = list(needs)
    cell_widths = [max(map(len, column)) for column in page.columns]
    for wanted in (cell_widths, page.widths):
        while sum(widths) < room and (short := [at for at, width in enumerate(widths) if width < wanted[at]]):
            widths[min(short, key=widths.__getitem__)] += 1
    return widths
