"""`parliament votes`."""

import shutil
import sys
import textwrap
from typing import TYPE_CHECKING, Annotated

import typer

from parliament_assets.cells import as_text
from parliament_assets.cli.findings import TABLE_ROWS
from parliament_assets.cli.options import DataDir, Demo, Format, FormatOption, open_warehouse
from parliament_assets.cli.outcomes import results_of, summed_up
from parliament_assets.cli.output import note, note_all, print_columns, print_line, print_rows
from parliament_assets.cli.selection import note_selection, with_selection
from parliament_assets.cli.wording import counted

if TYPE_CHECKING:
    from parliament_assets.queries.majorities import Majorities, WinningCoalition
    from parliament_assets.queries.selection import Selection
    from parliament_assets.queries.votes import VoteColumns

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
            _print_votes(votes.vote_columns(db, selected, limit), format)
        if is_table or coalitions:
            _print_coalitions(won, format)
        note_selection(selected, format)


def _print_votes(found: "VoteColumns", format: Format) -> None:
    count = len(found.facts["motion_id"])
    if format != Format.table:
        columns = dict(found.facts)
        for name, by_row in (("mistakes", found.mistakes), ("divided", found.divided)):
            columns[name] = [""] * count
            for row, names in by_row.items():
                columns[name][row] = ", ".join(names)
        print_columns([*columns, *found.cast], [*columns.values(), *found.cast.values()], format)
    elif count:
        print_line()
        _print_table(found)
    if count < found.selected.count_votes:
        note(f"These are the latest {count:,} of {found.selected.count_votes:,}; --limit 0 lists all.")


def _print_table(found: "VoteColumns") -> None:
    facts, signs = found.facts, _signs(found)
    days, titles = facts["date"], facts["title"]
    names = [
        case or paper or id_
        for case, paper, id_ in zip(facts["case_number"], facts["paper"], facts["motion_id"], strict=True)
    ]
    results, footnotes = results_of(found)
    if sys.stdout.isatty():
        headings = [f"{day}  {name}  {result}" for day, name, result in zip(days, names, results, strict=True)]
        _draw_grid(signs, headings, titles)
    else:
        header = ["date", "case_number", "result", *signs, "title"]
        print_columns(header, [days, names, results, *signs.values(), titles], Format.table)
    used = "".join(set().union(*signs.values()))
    note("; ".join(f"{sign} {meaning}" for sign, meaning in LEGEND.items() if sign in used) + ".")
    note_all(footnotes)
    note_all(
        f"On {names[row]} of {days[row]}, declared a mistake afterwards: {members}."
        for row, mistakes in sorted(found.mistakes.items())
        if (members := ", ".join(name for name in mistakes if name not in signs))
    )


def _signs(found: "VoteColumns") -> dict[str, list[str]]:
    """By party. A mistake hides a division, and an even split needs no mark."""
    signs = {party: list(map(SIGNS.__getitem__, column)) for party, column in found.cast.items()}
    for mark, by_row in (("~", found.divided), ("!", found.mistakes)):
        for row, parties in by_row.items():
            for party in signs.keys() & parties:
                if (sign := signs[party][row][0]) + mark != "=~":
                    signs[party][row] = sign + mark
    return signs


def _draw_grid(signs: dict[str, list[str]], headings: list[str], titles: list[str | None]) -> None:
    """Twenty parties fit a terminal only if their names stand in steps above narrow columns."""
    for at, party in enumerate(signs):
        print_line("| " * at + party)
    width, grid_width = shutil.get_terminal_size().columns, 2 * len(signs) + 1
    indent = " " * (grid_width if width - grid_width >= ROOM_FOR_TITLE else 4)
    wrapper = textwrap.TextWrapper(max(width, ROOM_FOR_TITLE), indent, indent, break_on_hyphens=False)
    for heading, title, *row in zip(headings, titles, *signs.values(), strict=True):
        print_line(f"{''.join(sign.ljust(2) for sign in row)} {heading}", bold=True)
        print_line(wrapper.fill(as_text(title or "No title")))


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
