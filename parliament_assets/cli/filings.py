"""The commands `own-positions` and `cosigners`, and the parts of them that `drift --member` leads with."""

from collections.abc import Sequence
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from parliament_assets.cli.options import DataDir, Demo, Format, FormatOption, open_warehouse
from parliament_assets.cli.output import note, print_line, print_rows

if TYPE_CHECKING:
    from parliament_assets.queries.filings import Cosigners, OwnPosition

MEMBER_HELP = "A member's name or id."
Period = Annotated[str | None, typer.Option(help="A year, or a term by the year of its election: term-2023.")]
COSIGNERS_SHOWN = 8
ON_OWN_POSITIONS = (
    "A member's own position is where the parties that backed their motions stand, seen from the chamber's middle. "
    "It reflects their portfolio as well as their convictions. Compare it with that of their party colleagues, not "
    "with the compass. It takes 5 motions in 3 dossiers."
)


class By(StrEnum):
    person = "person"
    party = "party"


def own_positions(
    member: Annotated[str | None, typer.Argument(help=MEMBER_HELP, show_default="all members")] = None,
    party: Annotated[str | None, typer.Option(help="Only members of this party.")] = None,
    period: Period = None,
    format: FormatOption = Format.table,
    data_dir: DataDir = None,
    demo: Demo = False,
) -> None:
    """Where members stand by the motions that they file, per year and term."""
    from parliament_assets.queries import filings

    with open_warehouse(data_dir, demo) as (db, _):
        found = filings.own_positions(db, member, party=party, period=period)
    if format == Format.table:
        print_own_positions(found)
    else:
        print_rows(filings.OwnPosition._fields, found, format)
    note(ON_OWN_POSITIONS)


def cosigners(
    member: Annotated[str, typer.Argument(help=MEMBER_HELP)],
    period: Period = None,
    by: Annotated[By, typer.Option(help="Count by person or by party.")] = By.person,
    format: FormatOption = Format.table,
    data_dir: DataDir = None,
    demo: Demo = False,
) -> None:
    """Who signed the motions that a member filed."""
    from parliament_assets.queries import filings

    with open_warehouse(data_dir, demo) as (db, _):
        found = filings.cosigners(db, member, period=period)
    title = f"Who signed the motions that {found.name} filed"
    if by == By.party:
        print_rows(filings.CosigningParty._fields, found.parties, format, title)
    else:
        skip = 1 if format == Format.table else 0  # the id
        print_rows(filings.Cosigner._fields[skip:], (one[skip:] for one in found.members), format, title)


def print_own_positions(positions: Sequence["OwnPosition"]) -> None:
    if not positions:
        print_line("No decided motion names them as its first submitter, so there is no position of their own.")
        return
    columns = ["period", "member", "party", "motions", "x", "x_se", "colleagues_x", "y", "y_se", "colleagues_y"]
    rows = (
        (p.period, p.mp_name, p.party, p.count_motions, p.x, p.x_se, p.colleagues_x, p.y, p.y_se, p.colleagues_y)
        for p in positions
    )
    print_rows(columns, rows, Format.table, "By the motions that they filed")


def print_cosigners(found: "Cosigners") -> None:
    """The most frequent ones."""
    parties = ", ".join(f"{one.party} {one.count_motions}" for one in found.parties[:COSIGNERS_SHOWN])
    members = ", ".join(f"{one.mp_name} ({one.party}) {one.count_motions}" for one in found.members[:COSIGNERS_SHOWN])
    if found.parties:
        print_line(
            f"\nOf their {found.parties[0].count_filed:,} motions, those with a co-signer from each party: {parties}."
        )
    if found.members:
        print_line(f"The most frequent co-signers: {members}.")
