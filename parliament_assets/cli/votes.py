"""`parliament votes`."""

import shutil
import sys
import textwrap
from typing import TYPE_CHECKING, Annotated

import typer

from parliament_assets.cells import as_text
from parliament_assets.cli.findings import TABLE_ROWS
from parliament_assets.cli.options import DataDir, Demo, Format, FormatOption, open_warehouse
from parliament_assets.cli.outcomes import footnote, summed_up, with_count
from parliament_assets.cli.output import note, note_all, print_line, print_rows
from parliament_assets.cli.selection import note_selection, with_selection
from parliament_assets.cli.wording import counted

if TYPE_CHECKING:
    from parliament_assets.queries.majorities import Majorities, WinningCoalition
    from parliament_assets.queries.selection import Selection
    from parliament_assets.queries.votes import ListedVote, VoteList

commands = typer.Typer()
SIGNS = {"voor": "+", "tegen": "-", "afwezig": "0", "verdeeld": "=", None: "."}
LEGEND = {
    "+": "for",
    "-": "against",
    "0": "absent",
    "=": "evenly split",
    ".": "not listed in that vote",
    "!": "declared a mistake afterwards (the vote stands)",
    "~": "some of its members voted the other way",
}
COALITIONS_SHOWN = 5
ROOM_FOR_TITLE = 40  # beside the parties' columns; with less it goes under them


@commands.command()
@with_selection
def votes(
    selection: "Selection",
    coalitions: Annotated[
        bool, typer.Option("--coalitions", help="List the winning coalitions instead of the votes.")
    ] = False,
    limit: Annotated[
        int | None,
        typer.Option(min=0, help="Most rows to list; 0 for all.", show_default=f"{TABLE_ROWS} in a table, else all"),
    ] = None,
    format: FormatOption = Format.table,
    data_dir: DataDir = None,
    demo: Demo = False,
) -> None:
    """Any set of votes: how each party voted, and who won."""
    from parliament_assets.queries import majorities, votes
    from parliament_assets.queries.selection import select

    is_table = format == Format.table
    limit = TABLE_ROWS if limit is None and is_table else limit
    with open_warehouse(data_dir, demo) as (db, _):
        selected = select(db, **selection)
        if is_table or coalitions:
            won = majorities.winning_coalitions(db, limit=limit if coalitions else COALITIONS_SHOWN, within=selected)
        if is_table:
            print_line(
                f"Selected: {selected}." + f" {summed_up(won.outcomes)}." * bool(selected.count_votes), bold=True
            )
        if not coalitions:
            _print_votes(votes.votes(db, limit=limit, within=selected), format)
        if is_table or coalitions:
            _print_coalitions(won, format)
        note_selection(selected, format)


def _print_votes(found: "VoteList", format: Format) -> None:
    from parliament_assets.queries.votes import ListedVote

    if format != Format.table:
        rows = (
            (*vote[:-3], ", ".join(vote.mistakes), ", ".join(vote.divided), *map(vote.votes.get, found.parties))
            for vote in found.votes
        )
        print_rows([*ListedVote._fields[:-1], *found.parties], rows, format)
    elif found.votes:
        print_line()
        cells = [[_cell(vote, party) for party in found.parties] for vote in found.votes]
        (_draw_grid if sys.stdout.isatty() else _print_lines)(found, cells)
        used = {sign for row in cells for cell in row for sign in cell}
        note("; ".join(f"{sign} {meaning}" for sign, meaning in LEGEND.items() if sign in used) + ".")
        note_all(filter(None, map(footnote, found.votes)))
        note_all(filter(None, map(_on_members_mistakes, found.votes)))
    if len(found.votes) < found.selected.count_votes:
        note(f"These are the latest {len(found.votes):,} of {found.selected.count_votes:,}; --limit 0 lists all.")


def _cell(vote: "ListedVote", party: str) -> str:
    mark = "!" if party in vote.mistakes else "~" if party in vote.divided and vote.votes[party] != "verdeeld" else ""
    return SIGNS[vote.votes.get(party)] + mark


def _on_members_mistakes(vote: "ListedVote") -> str | None:
    members = ", ".join(name for name in vote.mistakes if name not in vote.votes)
    return f"On {_name(vote)} of {vote.date}, declared a mistake afterwards: {members}." if members else None


def _name(vote: "ListedVote") -> str:
    return vote.case_number or vote.paper or vote.motion_id


def _print_lines(found: "VoteList", cells: list[list[str]]) -> None:
    rows = (
        (vote.date, _name(vote), with_count(vote), *row, vote.title)
        for vote, row in zip(found.votes, cells, strict=True)
    )
    print_rows(["date", "case_number", "result", *found.parties, "title"], rows, Format.table)


def _draw_grid(found: "VoteList", cells: list[list[str]]) -> None:
    """Twenty parties fit a terminal only if their names stand in steps above narrow columns."""
    for at, party in enumerate(found.parties):
        print_line("| " * at + party)
    width, grid_width = shutil.get_terminal_size().columns, 2 * len(found.parties) + 1
    indent = " " * (grid_width if width - grid_width >= ROOM_FOR_TITLE else 4)
    wrapper = textwrap.TextWrapper(max(width, ROOM_FOR_TITLE), indent, indent, break_on_hyphens=False)
    for vote, row in zip(found.votes, cells, strict=True):
        print_line(
            f"{''.join(cell.ljust(2) for cell in row)} {vote.date}  {_name(vote)}  {with_count(vote)}", bold=True
        )
        print_line(wrapper.fill(as_text(vote.title or "No title")))


def _print_coalitions(won: "Majorities", format: Format) -> None:
    from parliament_assets.queries.majorities import WinningCoalition

    if format != Format.table:
        print_rows(WinningCoalition._fields, ((", ".join(one.parties), *one[1:]) for one in won.coalitions), format)
    elif won.coalitions:
        print_line()
        total = won.coalitions[0].count_contested
        title = f"The commonest winning coalitions, in the {counted(total, 'decided vote')} with a losing side"
        rows = (
            (one.count_votes, one.count_adopted, one.count_rejected, _seats(one), one.last_day, one.parties)
            for one in won.coalitions
        )
        print_rows(["votes", "adopted", "rejected", "seats", "last", "parties"], rows, format, title)
    if len(won.coalitions) < won.count_coalitions:
        note(f"Listed: {len(won.coalitions):,} of {won.count_coalitions:,} coalitions; --coalitions --limit 0 has all.")
    if won.coalitions:
        note("A winning coalition is all parties on the winning side. They can vote alike for opposite reasons.")
    if count := won.outcomes.count_with_mistake:
        note(f"In {count:,} of the selected votes a party declared a mistake afterwards. Its vote counts as cast.")


def _seats(coalition: "WinningCoalition") -> str:
    return " to ".join(dict.fromkeys(map(as_text, (coalition.min_seats, coalition.max_seats))))
