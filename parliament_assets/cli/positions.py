"""The options and wording that the commands about positions share."""

from typing import TYPE_CHECKING, Annotated

import typer

from parliament_assets.cli.output import Format, note

if TYPE_CHECKING:
    from parliament_assets.queries.view import Basis

Left = Annotated[list[str] | None, typer.Option(help="Parties at the left end of an axis of your own: SP or SP,PvdD.")]
Right = Annotated[list[str] | None, typer.Option(help="Parties at its right end.")]


def describe(basis: "Basis") -> str:
    days = f"{basis.count_days} sitting day{'' if basis.count_days == 1 else 's'}"
    span = f"{days}, {basis.first_day} to {basis.last_day}"
    return f"{basis.label} ({basis.count_votes:,} votes): {basis.count_contested:,} contested votes on {span}"


def note_basis(basis: "Basis", format: Format) -> None:
    """A table has it in its title."""
    if format != Format.table:
        note(f"Selected: {describe(basis)}.")
