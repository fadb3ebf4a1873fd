"""The options and wording that the commands about positions share."""

from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from parliament_assets.queries.view import Basis

Kind = Annotated[str | None, typer.Option(help="Only votes of this kind: motion, amendment, bill or other.")]
Topic = Annotated[str | None, typer.Option(help="Only votes on this topic: its number, or one of its words.")]
Left = Annotated[list[str] | None, typer.Option(help="Parties at the left end of an axis of your own: SP or SP,PvdD.")]
Right = Annotated[list[str] | None, typer.Option(help="Parties at its right end.")]


def describe(basis: "Basis") -> str:
    days = f"{basis.count_days} sitting day{'' if basis.count_days == 1 else 's'}"
    return f"{basis.label}: {basis.count_contested:,} contested votes on {days}, {basis.first_day} to {basis.last_day}"
