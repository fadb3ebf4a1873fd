"""`parliament alliances`."""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from parliament_assets.cli.findings import TABLE_ROWS, Limit, Party, note_other_names, show
from parliament_assets.cli.options import DataDir, Demo, Format, FormatOption, open_warehouse
from parliament_assets.cli.output import cut_to, note, note_cut, one_more, print_line, print_rows
from parliament_assets.cli.selection import note_selection, with_selection
from parliament_assets.cli.wording import SIDES, listed
from parliament_assets.errors import ParliamentError

if TYPE_CHECKING:
    from parliament_assets.queries.alliances import Alliance
    from parliament_assets.queries.selection import Selection
    from parliament_assets.queries.within import Selected

commands = typer.Typer()
HEADINGS = {"flanks": "Both flanks against the middle", "coalition": "Coalition parties on opposite sides"}


class AlliancesBy(StrEnum):
    alliance = "alliance"
    vote = "vote"
    pair = "pair"
    topic = "topic"


@commands.command()
@with_selection
def alliances(
    by: Annotated[AlliancesBy, typer.Option(help="What a row is.")] = AlliancesBy.alliance,
    *,
    selection: "Selection",
    party: Party = None,
    limit: Limit = TABLE_ROWS,
    format: FormatOption = Format.table,
    data_dir: DataDir = None,
    demo: Demo = False,
) -> None:
    """Parties from both flanks against the middle, and coalition parties on opposite sides."""
    from parliament_assets.queries import alliances
    from parliament_assets.queries.selection import select

    with open_warehouse(data_dir, demo) as (db, _):
        selected = select(db, **selection)
        if by == AlliancesBy.alliance:
            found = alliances.alliances(db, party=party, within=selected)
            _print_alliances(alliances.first_of_each_kind(found, limit), selected, format)
            if 0 < limit < len(found):
                note_cut(limit)
        elif by == AlliancesBy.vote:
            votes = cut_to(limit, alliances.alliance_votes(db, party=party, within=selected, limit=one_more(limit)))
            title = "The latest votes in which the flanks joined or the coalition split"
            show(title, selected, alliances.AllianceVote, votes, format, last="title")
        elif by == AlliancesBy.pair:
            pairs = cut_to(limit, alliances.alliance_pairs(db, party=party, within=selected, limit=one_more(limit)))
            title = "Together against the middle, with or without others"
            show(title, selected, alliances.AlliedPair, pairs, format, share="share")
        elif party:
            raise ParliamentError("--by topic counts the votes of the whole chamber, so it takes no --party.")
        else:
            rows = cut_to(limit, alliances.alliance_topics(db, within=selected, limit=one_more(limit)))
            title = "Both flanks against the middle, among the contested votes"
            show(title, selected, alliances.UnusualTopic, rows, format, share="share")
        note("Parties can vote alike for opposite reasons. Declared mistakes are left out.")
        note_other_names(db, selected, party)


def _print_alliances(found: list["Alliance"], selected: "Selected", format: Format) -> None:
    from parliament_assets.queries.alliances import Alliance

    note_selection(selected, format if found else None)
    if format != Format.table:
        rows = [
            (*fields, [topic._asdict() for topic in topics], [vote._asdict() for vote in clearest])
            for *fields, topics, clearest in found
        ]
        print_rows(Alliance._fields, rows, format)
        return
    if not found:
        note("No set of parties recurs. `--by vote` lists single votes.")
    for at, one in enumerate(found):
        if not at or one.kind != found[at - 1].kind:
            print_line(f"{HEADINGS[one.kind]}, {selected}", bold=True)
            print_line()
        _print_alliance(one)


def _print_alliance(one: "Alliance") -> None:
    against = f"{listed(one.opponents)} (cabinet {one.cabinet})" if one.opponents else "all other parties"
    among = "cast as the coalition" if one.opponents else "cast"
    print_line(f"{listed(one.parties)} against {against}")
    print_line(
        f"  {one.count_votes:,} of the {one.count_possible:,} votes that they {among}, "
        f"on {one.count_days:,} days from {one.first_day} to {one.last_day}"
    )
    if one.topics:
        print_line(f"  Topics: {'; '.join(f'{topic.name} ({topic.count_votes})' for topic in one.topics)}")
    for vote in one.clearest:
        title = " ".join((vote.title or "").split())
        print_line(f"  {vote.date}  {vote.case_number or vote.motion_id}  {SIDES[vote.vote]}: {title}")
    print_line()
