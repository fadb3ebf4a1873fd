"""The options and wording that the commands about positions share."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated

import typer

from parliament_assets.cells import as_text
from parliament_assets.cli.output import note

if TYPE_CHECKING:
    from parliament_assets.queries.view import Basis

Kind = Annotated[str | None, typer.Option(help="Only votes of this kind: motion, amendment, bill or other.")]
Topic = Annotated[str | None, typer.Option(help="Only votes on this topic: its number, or one of its words.")]
Left = Annotated[list[str] | None, typer.Option(help="Parties at the left end of an axis of your own: SP or SP,PvdD.")]
Right = Annotated[list[str] | None, typer.Option(help="Parties at its right end.")]


def describe(basis: "Basis") -> str:
    days = f"{basis.count_days} sitting day{'' if basis.count_days == 1 else 's'}"
    return f"{basis.label}: {basis.count_contested:,} contested votes on {days}, {basis.first_day} to {basis.last_day}"


def print_line(text: str) -> None:
    typer.echo(as_text(text))


def note_all(remarks: Iterable[str]) -> None:
    for remark in dict.fromkeys(remarks):
        note(remark)
