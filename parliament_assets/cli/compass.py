"""Commands about positions: the compass, its axes and its fit."""

from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from parliament_assets.cli import changes, drift, filings
from parliament_assets.cli.options import PERIOD_HELP, DataDir, Demo, Format, FormatOption, open_warehouse
from parliament_assets.cli.output import note, note_all, print_line, print_rows
from parliament_assets.cli.positions import Left, Right, describe, note_basis
from parliament_assets.cli.selection import with_selection

if TYPE_CHECKING:
    from parliament_assets.queries.compass import Compass
    from parliament_assets.queries.selection import Selection

commands = typer.Typer()
Window = Annotated[
    str | None,
    typer.Argument(
        metavar="WINDOW",
        help=f"{PERIOD_HELP} The same as --window.",
        show_default="the latest quarter; all years with any option that selects but --kind and --topic",
    ),
]
SCALE_STEPS = 9  # on each side of the middle
PARTIES_PER_END = 3
FIT_IN_BRIEF = {  # what a table shows, by heading
    "window": "window_id",
    "status": "status",
    "contested": "count_contested",
    "correct": "correct",
    "apre": "apre",
    "held_out_correct": "held_out_correct",
    "held_out_apre": "held_out_apre",
    "disparity": "disparity",
    "shift": "is_structural_shift",
}


@commands.command()
@with_selection
def compass(
    period: Window = None,
    *,
    selection: "Selection",
    left: Left = None,
    right: Right = None,
    members: Annotated[bool, typer.Option("--members", help="List the members instead of the parties.")] = False,
    html: Annotated[Path | None, typer.Option(help="Also draw the parties in this self-contained file.")] = None,
    format: FormatOption = Format.table,
    data_dir: DataDir = None,
    demo: Demo = False,
) -> None:
    """Where the parties stand."""
    from parliament_assets.queries import compass as queries

    with open_warehouse(data_dir, demo) as (db, settings):
        found = queries.compass(
            db, settings, left=left or (), right=right or (), members=members, **_with_period(selection, period)
        )
        if html:
            from parliament_assets.site.chart import write_compass_chart

            write_compass_chart(db, found, html)
    note_basis(found.basis, format)
    if members:
        columns = queries.MemberPosition._fields
        skip = 1 if format == Format.table else 0  # the id
        print_rows(columns[skip:], (member[skip:] for member in found.members), format, describe(found.basis))
        note_all(found.remarks)
    else:
        print_compass(found, format)
    if html:
        note(f"Wrote {html}.")


def print_compass(found: "Compass", format: Format = Format.table) -> None:
    """The parties from left to right. A table also draws x on a small scale, and has a renamed party once."""
    from parliament_assets.queries.compass import Position

    if format == Format.table:
        reach = max(abs(position.x) for position in found.positions) or 1
        shown = (position for position in found.positions if position.party not in found.old_names)
        rows = [
            (f"{p.party} (gone)" if p.is_gone else p.party, p.seats, p.x, p.x_se, p.y, p.y_se, _scale(p.x / reach))
            for p in shown
        ]
        print_rows(["party", "seats", "x", "x_se", "y", "y_se", "x drawn"], rows, format, describe(found.basis))
    else:
        print_rows(Position._fields, found.positions, format)
    note_all(found.remarks)


@commands.command()
@with_selection
def axes(
    period: Window = None,
    *,
    selection: "Selection",
    left: Left = None,
    right: Right = None,
    limit: Annotated[int, typer.Option(min=0, help="Votes to list for each end of an axis; 0 for all.")] = 5,
    format: FormatOption = Format.table,
    data_dir: DataDir = None,
    demo: Demo = False,
) -> None:
    """What each axis separates: the votes that define it, and how far it coincides with the cabinet."""
    from parliament_assets.queries import axes as queries
    from parliament_assets.queries.cited import CitedVote

    with open_warehouse(data_dir, demo) as (db, settings):
        report = queries.axes(
            db, settings, left=left or (), right=right or (), limit=limit, **_with_period(selection, period)
        )
    note_basis(report.basis, format)
    if format != Format.table:
        columns = ["axis", "explained_variance", "coalition_correlation", "supported_by", "correlation"]
        rows = (
            (axis.axis, axis.explained_variance, axis.coalition_correlation, end, correlation, *vote)
            for axis in report.axes
            for end, correlation, vote in axis.votes
        )
        print_rows([*columns, *CitedVote._fields], rows, format)
    else:
        print_line(describe(report.basis))
        for axis in report.axes:
            parties = [party for party in axis.parties if party not in report.old_names]
            count = min(PARTIES_PER_END, len(parties) // 2)
            low, high = ", ".join(parties[:count]), ", ".join(parties[: -count - 1 : -1])
            print_line(f"\n{axis.axis} sets {low} against {high}: {axis.explained_variance:.0%} of the variance.")
            if axis.coalition_correlation is not None:
                cabinet = f"{axis.coalition_correlation:+z.2f}, over {len(axis.parties)} parties"
                print_line(f"Its correlation with being in the cabinet is {cabinet}.\n")
            votes = ((end, correlation, v.date, v.case_number, v.title) for end, correlation, v in axis.votes)
            print_rows(["supported_by", "correlation", "date", "case_number", "title"], votes, format)
    note_all(report.remarks)
    if limit and any(len(axis.votes) >= limit for axis in report.axes):
        note(f"Listed for each end: at most the {limit} votes that follow the axis best; --limit 0 lists all.")


for command in (drift.drift, changes.turning_points, changes.event_moves, filings.own_positions, filings.cosigners):
    commands.command()(command)


@commands.command()
def fit(format: FormatOption = Format.table, data_dir: DataDir = None, demo: Demo = False) -> None:
    """How well each quarter's compass predicts the votes, in sample and held out, and the structural shifts."""
    from parliament_assets.queries.compass import WindowFit, window_fit

    with open_warehouse(data_dir, demo) as (db, _):
        quarters = window_fit(db)
    if format == Format.table:
        rows = map(attrgetter(*FIT_IN_BRIEF.values()), quarters)
        print_rows(list(FIT_IN_BRIEF), rows, format, "Fit of the compass to the parties' contested votes")
        note("--format csv adds the numbers of choices and the geometric mean probability.")
    else:
        print_rows(WindowFit._fields, quarters, format)


def _with_period(selection: "Selection", period: str | None) -> "Selection":
    """Beside --window, the argument counts as one more."""
    if period is None:
        return selection
    others = selection.get("window")
    return {**selection, "window": [period, *others] if isinstance(others, list) else period}


def _scale(share: float) -> str:
    cells = ["."] * SCALE_STEPS + ["|"] + ["."] * SCALE_STEPS
    cells[SCALE_STEPS + round(share * SCALE_STEPS)] = "O"
    return "".join(cells)
