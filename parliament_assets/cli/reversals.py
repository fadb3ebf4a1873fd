"""The command that lists changed votes on the same request."""

from itertools import groupby
from typing import TYPE_CHECKING, Annotated

import typer

from parliament_assets.cli.motion_block import print_motion
from parliament_assets.cli.options import DataDir, Demo, Format, FormatOption, open_warehouse
from parliament_assets.cli.output import note, print_rows
from parliament_assets.cli.selection import note_selection, with_selection
from parliament_assets.cli.wording import SIDES

if TYPE_CHECKING:
    from parliament_assets.queries.reversals import Reversal
    from parliament_assets.queries.selection import Selection

commands = typer.Typer()
OF_MOTION = ("motion_id", "case_number", "outcome", "url")
ROLES = {True: "in the cabinet", False: "not in the cabinet", None: None}


@commands.command()
@with_selection
def reversals(
    party: Annotated[str | None, typer.Argument(help="Only this party, under any of its names.")] = None,
    *,
    selection: "Selection",
    limit: Annotated[int, typer.Option(min=0, help="Most reversals to list; 0 for all.")] = 20,
    format: FormatOption = Format.table,
    data_dir: DataDir = None,
    demo: Demo = False,
) -> None:
    """Parties that voted the other way when the same thing was asked again.

    A selection holds the later of the two votes.
    """
    from parliament_assets.queries import reversals as query
    from parliament_assets.queries.selection import select

    with open_warehouse(data_dir, demo) as (db, _):
        selected = select(db, **selection)
        found = query.reversals(db, party, within=selected, limit=limit and limit + 1)
    note_selection(selected)
    if limit and len(found) > limit:
        found.pop()
        note(f"The list stops at the latest {limit}, one for each party that turned. --limit 0 lists all.")
    if found:
        note("Requests are matched by their words, and circumstances change: read both motions before quoting.")
    else:
        note("No reversal was found. Only requests in much the same words are recognised, so there may be some.")
    if format != Format.table:
        columns = (
            *query.Reversal._fields[:-2],
            *OF_MOTION,
            "earlier_id",
            *(f"earlier_{name}" for name in OF_MOTION[1:]),
        )
        rows = [(*row[:-2], *(getattr(motion, name) for motion in row[-2:] for name in OF_MOTION)) for row in found]
        print_rows(columns, rows, format)
        return
    for number, (_, group) in enumerate(groupby(found, lambda row: (row.motion, row.earlier_motion)), 1):
        _print_pair(f"{number:2}. ", list(group))


def _print_pair(label: str, rows: list["Reversal"]) -> None:
    before = _who_voted([(row.earlier_vote, row.earlier_party, ROLES[row.was_governing]) for row in rows])
    after = _who_voted([(row.vote, row.party, ROLES[row.is_governing]) for row in rows])
    print_motion(label, rows[0].earlier_motion, [f"Voted {before}"], rows[0].earlier_request)
    print_motion(" " * len(label), rows[0].motion, [f"Changed sides, and voted {after}"], rows[0].request)


def _who_voted(votes: list[tuple[str, str, str | None]]) -> str:
    named: dict[str, list[str]] = {}
    for vote, party, role in dict.fromkeys(votes):
        named.setdefault(SIDES[vote], []).append(f"{party} ({role})" if role else party)
    return "; ".join(f"{side}: {', '.join(parties)}" for side, parties in named.items()) + "."
