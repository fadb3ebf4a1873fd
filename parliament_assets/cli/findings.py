"""What the commands that print a derived table share: options, the table itself, and remarks on it."""

from collections.abc import Sequence
from operator import attrgetter
from typing import TYPE_CHECKING, Annotated, Any

import typer

from parliament_assets.cli.options import PERIOD_HELP, Format
from parliament_assets.cli.output import note, note_all, print_rows
from parliament_assets.cli.selection import note_selection
from parliament_assets.queries.shares import MIN_VOTES

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

    from parliament_assets.queries.within import Selected

TABLE_ROWS = 20
Window = Annotated[str | None, typer.Option(help=PERIOD_HELP, show_default="all")]
Party = Annotated[str | None, typer.Option(help="Only this party.")]
Limit = Annotated[int, typer.Option(min=0, help="Most rows to print; 0 for all.")]


def show(
    title: str,
    votes: "Selected | str | None",
    row_type: Any,
    rows: Sequence[Any],
    format: Format,
    *,
    last: str = "",
    skip: str = "",
    share: str = "",
) -> None:
    """To fit a terminal, a table may skip a column and stop at another. CSV and JSON have all of the row type's.

    It leaves the column `share` empty where `count_votes` is too low to rank it.
    """
    is_few = [bool(share) and row.count_votes < MIN_VOTES for row in rows]
    if format == Format.table:
        rows = [row._replace(**{share: None}) if few else row for row, few in zip(rows, is_few, strict=True)]
    columns = row_type._fields
    if last and format == Format.table:
        columns = [name for name in columns[: columns.index(last) + 1] if name != skip]
    print_rows(columns, map(attrgetter(*columns), rows), format, f"{title}, {votes}" if votes else title)
    if votes and not isinstance(votes, str):
        note_selection(votes, format)
    if any(is_few):
        note(f"A share of fewer than {MIN_VOTES} votes says little, and is not ranked.")


def note_other_names(db: "DuckDBPyConnection", votes: "Selected | str | None", *parties: str | None) -> None:
    from parliament_assets.queries.names import remark_on_names

    note_all(filter(None, (remark_on_names(db, party, votes) for party in parties if party)))
