"""`parliament scale`: the compass's geometry on a CSV of any chamber's votes."""

import io
import math
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from parliament_assets.cells import BYTE_ORDER_MARK, write_csv
from parliament_assets.cli.options import Format, FormatOption
from parliament_assets.cli.output import Row, note, print_rows
from parliament_assets.errors import ParliamentError

if TYPE_CHECKING:
    from parliament_assets.compass.geometry.fit import Fit

commands = typer.Typer()
COLUMNS = ("actor", "x", "y")
NAMES_SHOWN = 10


@commands.command()
def scale(
    file: Annotated[Path, typer.Argument(help="A UTF-8 CSV with a row per actor, or a row per actor and vote.")],
    out: Annotated[Path | None, typer.Option(help="Write actor,x,y to this CSV instead of printing it.")] = None,
    yes: Annotated[list[str] | None, typer.Option(help="Codes that mean for, such as 1,2,3.")] = None,
    no: Annotated[list[str] | None, typer.Option(help="Codes that mean against.")] = None,
    absent: Annotated[list[str] | None, typer.Option(help="Codes that mean no vote, such as 0.")] = None,
    actor: Annotated[str | None, typer.Option(help="The heading or number of the column with the names.")] = None,
    vote: Annotated[
        list[str] | None,
        typer.Option(help="With a row per actor and vote: a column that says which vote. Can be repeated."),
    ] = None,
    choice: Annotated[
        str | None, typer.Option(help="With a row per actor and vote: the column that says for or against.")
    ] = None,
    transpose: Annotated[bool, typer.Option("--transpose", help="The rows are votes, and the columns actors.")] = False,
    where: Annotated[
        list[str] | None, typer.Option(help="Only rows such as chamber=House or year=2010..2019. Can be repeated.")
    ] = None,
    ignore: Annotated[list[str] | None, typer.Option(help="A column to leave out. Can be repeated.")] = None,
    min_votes: Annotated[int, typer.Option(min=1, help="Contested votes that an actor needs to be placed.")] = 20,
    format: FormatOption = Format.table,
) -> None:
    """Place the actors of any chamber, from a CSV of their votes.

    The files of Voteview, HowTheyVote, the UN General Assembly and Pol.is are read as they are published.
    """
    from parliament_assets.compass.geometry import scaling
    from parliament_assets.compass.scaling.coding import Coding
    from parliament_assets.compass.scaling.columns import ColumnOptions
    from parliament_assets.compass.scaling.matrix import check_comparable
    from parliament_assets.compass.scaling.reader import read_matrix

    if out and out.exists() and file.exists() and out.samefile(file):
        raise ParliamentError(f"--out would overwrite the votes in {file}. Name another file.")
    if out and format is Format.json:
        raise ParliamentError("--out writes CSV. For JSON, leave it out and redirect the output.")
    options = ColumnOptions(actor, vote or (), choice, ignore or (), where or (), transpose)
    matrix = read_matrix(file, Coding(yes or (), no or (), absent or ()), options)
    for remark in matrix.notes:
        note(remark)
    check_comparable(matrix, min_votes)
    found = scaling.scale(matrix.votes, min_votes)
    rows = [
        (name, None, None) if math.isnan(x) else (name, round(x, 6), round(y, 6))
        for name, x, y in zip(matrix.actors, found.x.tolist(), found.y.tolist(), strict=True)
    ]
    unplaced = [name for name, x, _ in rows if x is None]
    if unplaced:
        more = f" and {len(unplaced) - NAMES_SHOWN:,} more (see --min-votes)" if len(unplaced) > NAMES_SHOWN else ""
        note(f"Too few votes to be placed: {', '.join(unplaced[:NAMES_SHOWN])}{more}.")
    along_x, along_y = found.explained_variance
    title = (
        f"Placed {len(rows) - len(unplaced):,} of {len(rows):,} actors on {found.count_contested:,} contested votes "
        f"of {matrix.votes.shape[1]:,}. x explains {along_x:.1%} of the variance, y {along_y:.1%}."
    )
    fits = {"in sample": found.in_sample, "held out": found.held_out}
    if out:
        _write(out, rows, is_dutch=format is Format.csv_nl)
        columns = ("fit", "count_choices", "correct", "apre", "gmp")
        print_rows(columns, [(name, *fit) for name, fit in fits.items()], Format.table, title)
        note(f"Wrote {out}.")
    else:
        print_rows(COLUMNS, rows, format)
        note(" ".join([title, *(_in_words(name, fit) for name, fit in fits.items() if fit.count_choices)]))


def _in_words(name: str, fit: "Fit") -> str:
    apre = "undefined" if fit.apre is None else f"{fit.apre:.3f}"
    return f"Fit {name}: {fit.correct:.1%} of {fit.count_choices:,} choices right, APRE {apre}, GMP {fit.gmp:.3f}."


def _write(out: Path, rows: Sequence[Row], is_dutch: bool) -> None:
    from parliament_assets.warehouse.folders import write_output

    text = io.StringIO(newline="")
    text.write(BYTE_ORDER_MARK * is_dutch)
    write_csv(text, COLUMNS, rows, is_dutch=is_dutch)
    headers = f"{','.join(COLUMNS)}\n".encode(), f"{BYTE_ORDER_MARK}{';'.join(COLUMNS)}\n".encode()
    write_output(out, text.getvalue().encode(), lambda head: head.startswith(headers))
