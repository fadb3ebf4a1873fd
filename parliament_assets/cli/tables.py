"""Commands that print the derived tables: agreement, cohesion, controversy, success and topics."""

from typing import TYPE_CHECKING, Annotated

import typer

from parliament_assets.cli.findings import TABLE_ROWS, Limit, Party, Window, note_other_names, show
from parliament_assets.cli.options import DataDir, Demo, Format, FormatOption, open_warehouse
from parliament_assets.cli.outcomes import footnote, worded
from parliament_assets.cli.output import cut_to, note, note_all, one_more
from parliament_assets.cli.selection import with_selection
from parliament_assets.errors import ParliamentError

if TYPE_CHECKING:
    from parliament_assets.queries.selection import Selection

commands = typer.Typer()


@commands.command()
@with_selection
def agreement(
    party: Annotated[str | None, typer.Argument(help="Compare this party with each other.")] = None,
    other_party: Annotated[str | None, typer.Argument(help="Or with just this one.")] = None,
    *,
    selection: "Selection",
    disagreements: Annotated[bool, typer.Option("--disagreements", help="List where the two differed.")] = False,
    limit: Annotated[
        int | None,
        typer.Option(min=0, help="Most rows; 0 for all.", show_default=f"{TABLE_ROWS} disagreements in a table"),
    ] = None,
    format: FormatOption = Format.table,
    data_dir: DataDir = None,
    demo: Demo = False,
) -> None:
    """How often parties voted alike."""
    from parliament_assets.queries import agreement
    from parliament_assets.queries.selection import select

    with open_warehouse(data_dir, demo) as (db, _):
        selected = select(db, **selection)
        if not disagreements:
            rows = cut_to(limit or 0, agreement.agreement(db, party, other_party, within=selected))
            show(
                "Agreement in the votes that both cast", selected, agreement.Agreement, rows, format, share="agreement"
            )
        elif party and other_party:
            votes = agreement.party_disagreements(db, party, other_party, within=selected)
            title = f"{len(votes):,} disagreements of {party} and {other_party}"
            if limit is None and format == Format.table:
                limit = TABLE_ROWS
            shown = votes[: limit or None]
            show(title, selected, agreement.Disagreement, shown, format, last="title")
            if len(shown) < len(votes):
                note(f"These are the first {len(shown):,} of {len(votes):,}; --limit 0 lists all.")
            if count := sum(vote.is_mistake for vote in votes):
                note(f"In {count} of the {len(votes):,}, one of the two said afterwards that it had voted by mistake.")
        else:
            raise ParliamentError("--disagreements needs two parties, as in `parliament agreement PVV BBB`.")
        note_other_names(db, selected, party, other_party)


@commands.command()
@with_selection
def cohesion(
    *, selection: "Selection", format: FormatOption = Format.table, data_dir: DataDir = None, demo: Demo = False
) -> None:
    """How united each party's members voted in roll calls (Rice index)."""
    from parliament_assets.queries import cohesion
    from parliament_assets.queries.selection import select

    with open_warehouse(data_dir, demo) as (db, _):
        selected = select(db, **selection)
        rows = cohesion.cohesion(db, within=selected)
        show("Cohesion in roll calls", selected, cohesion.Cohesion, rows, format, share="rice")
        note("Only roll calls count: a show of hands records parties, not members.")


@commands.command()
@with_selection
def rebels(
    *,
    selection: "Selection",
    party: Party = None,
    votes: Annotated[bool, typer.Option("--votes", help="List the votes in which they did.")] = False,
    format: FormatOption = Format.table,
    data_dir: DataDir = None,
    demo: Demo = False,
) -> None:
    """Members who voted against their party in their own name."""
    from parliament_assets.queries import cohesion
    from parliament_assets.queries.selection import select

    with open_warehouse(data_dir, demo) as (db, _):
        selected = select(db, **selection)
        if votes:
            cases = cohesion.rebellions(db, party=party, within=selected)
            show("Votes against the party's line", selected, cohesion.Rebellion, cases, format, last="title")
        else:
            members = cohesion.rebels(db, party=party, within=selected)
            title = "Rebels, by the number of days on which they rebelled"
            show(title, selected, cohesion.Rebel, members, format, last="count_votes")
            note_all(
                f"{member.mp_name}: {member.count_on_presidium} of the {member.count_rebellions} concerned the "
                "Presidium's own business, on which the Speaker votes as its chair. Those do not count for the rank."
                for member in members
                if member.count_on_presidium
            )
        note("Only votes recorded in a member's own name count.")
        if count := cohesion.count_mistakes(db, party=party, within=selected):
            note(f"Left out, because the member declared it a mistake: {count:,} of the votes against a party's line.")
        note_other_names(db, selected, party)


@commands.command()
@with_selection
def controversy(
    *,
    selection: "Selection",
    limit: Limit = TABLE_ROWS,
    format: FormatOption = Format.table,
    data_dir: DataDir = None,
    demo: Demo = False,
) -> None:
    """The closest votes, in seats."""
    from parliament_assets.queries import controversy
    from parliament_assets.queries.selection import select

    with open_warehouse(data_dir, demo) as (db, _):
        selected = select(db, **selection)
        rows = cut_to(limit, controversy.controversy(db, within=selected, limit=one_more(limit)))
    footnotes = dict.fromkeys(filter(None, map(footnote, rows))) if format == Format.table else {}
    if format == Format.table:
        rows = [
            row._replace(outcome=worded(row), seats_for=row.count_for, seats_against=row.count_against) for row in rows
        ]
    show("The closest votes", selected, controversy.CloseVote, rows, format, last="title", skip="controversy")
    note_all(footnotes)


@commands.command()
def polarization(
    window: Window = None, format: FormatOption = Format.table, data_dir: DataDir = None, demo: Demo = False
) -> None:
    """Polarization, and the distance between coalition and opposition, per quarter."""
    from parliament_assets.queries import controversy

    with open_warehouse(data_dir, demo) as (db, _):
        show("Polarization", window, controversy.Polarization, controversy.polarization(db, window=window), format)


@commands.command()
@with_selection
def success(
    members: Annotated[bool, typer.Option("--members", help="Per member instead of per party.")] = False,
    *,
    selection: "Selection",
    party: Party = None,
    format: FormatOption = Format.table,
    data_dir: DataDir = None,
    demo: Demo = False,
) -> None:
    """How many of the motions that parties or members submitted were adopted."""
    from parliament_assets.queries import success
    from parliament_assets.queries.selection import select

    with open_warehouse(data_dir, demo) as (db, _):
        selected = select(db, **selection)
        if members:
            rows = success.mp_success(db, party=party, within=selected)
            show("Motions as first submitter", selected, success.MemberSuccess, rows, format, last="success")
        else:
            parties = success.party_success(db, party=party, within=selected)
            show("Motions submitted first, and signed at all", selected, success.PartySuccess, parties, format)
        if count := success.count_unattributed(db, within=selected):
            note(f"{count:,} decided motions are left out, because it is not known who submitted them.")
        note_other_names(db, selected, party)


@commands.command()
def topics(
    topic: Annotated[str | None, typer.Argument(help="A topic's number or one of its words.")] = None,
    window: Window = None,
    party: Annotated[str | None, typer.Option(help="Show this party's support per topic.")] = None,
    format: FormatOption = Format.table,
    data_dir: DataDir = None,
    demo: Demo = False,
) -> None:
    """The topics, or how often parties voted for the motions on one."""
    from parliament_assets.queries import topics

    with open_warehouse(data_dir, demo) as (db, _):
        if topic is None and party is None:
            show("Topics", window, topics.Topic, topics.topics(db, window=window), format, last="count_motions")
            count, total = topics.count_without_topic(db, window=window)
            if count:
                note(f"No topic fits {count:,} of the {total:,} votes.")
            return
        rows = topics.topic_support(db, topic, party=party, window=window)
        show("Votes for motions on the topic", window, topics.TopicSupport, rows, format, share="support")
        note("Motions on one topic pull in opposite directions: support for them is no stance on the topic.")
        note_other_names(db, window, party)
