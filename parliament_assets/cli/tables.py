"""Commands that print the derived tables: agreement, cohesion, controversy, alliances, success and topics."""

from collections.abc import Sequence
from enum import StrEnum
from operator import attrgetter
from typing import TYPE_CHECKING, Annotated, Any

import typer

from parliament_assets.cli.options import PERIOD_HELP, DataDir, Demo, Format, FormatOption, open_warehouse
from parliament_assets.cli.outcomes import footnote, worded
from parliament_assets.cli.output import note, note_all, print_rows
from parliament_assets.errors import ParliamentError

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

commands = typer.Typer()
TABLE_ROWS = 20
Window = Annotated[str | None, typer.Option(help=PERIOD_HELP, show_default="all")]
Party = Annotated[str | None, typer.Option(help="Only this party.")]
Limit = Annotated[int, typer.Option(min=0, help="Most rows to print; 0 for all.")]


def _show(
    title: str,
    window: str | None,
    row_type: Any,
    rows: Sequence[Any],
    format: Format,
    *,
    last: str = "",
    skip: str = "",
) -> None:
    """To fit a terminal, a table may skip a column and stop at another. CSV and JSON have all of the row type's."""
    columns = row_type._fields
    if last and format == Format.table:
        columns = [name for name in columns[: columns.index(last) + 1] if name != skip]
    print_rows(columns, map(attrgetter(*columns), rows), format, f"{title}, {window}" if window else title)


def _note_other_names(db: "DuckDBPyConnection", window: str | None, *parties: str | None) -> None:
    from parliament_assets.queries.names import remark_on_names

    note_all(filter(None, (remark_on_names(db, party, window) for party in parties if party)))


@commands.command()
def agreement(
    party: Annotated[str | None, typer.Argument(help="Compare this party with each other.")] = None,
    other_party: Annotated[str | None, typer.Argument(help="Or with just this one.")] = None,
    window: Window = None,
    disagreements: Annotated[bool, typer.Option("--disagreements", help="List where the two differed.")] = False,
    limit: Annotated[
        int | None,
        typer.Option(min=0, help="Most disagreements to list; 0 for all.", show_default=f"{TABLE_ROWS} in a table"),
    ] = None,
    format: FormatOption = Format.table,
    data_dir: DataDir = None,
    demo: Demo = False,
) -> None:
    """How often parties voted alike."""
    from parliament_assets.queries import agreement

    with open_warehouse(data_dir, demo) as (db, _):
        if not disagreements:
            rows = agreement.agreement(db, party, other_party, window=window)
            _show("Agreement in the votes that both cast", window, agreement.Agreement, rows, format)
        elif party and other_party:
            votes = agreement.party_disagreements(db, party, other_party, window=window)
            title = f"{len(votes):,} disagreements of {party} and {other_party}"
            if limit is None and format == Format.table:
                limit = TABLE_ROWS
            shown = votes[: limit or None]
            _show(title, window, agreement.Disagreement, shown, format, last="title")
            if len(shown) < len(votes):
                note(f"These are the first {len(shown):,}; --limit 0 lists the other {len(votes) - len(shown):,} too.")
            if count := sum(vote.is_mistake for vote in votes):
                note(f"In {count} of the {len(votes):,}, one of the two said afterwards that it had voted by mistake.")
        else:
            raise ParliamentError("--disagreements needs two parties, as in `parliament agreement PVV BBB`.")
        _note_other_names(db, window, party, other_party)


@commands.command()
def cohesion(
    window: Window = None, format: FormatOption = Format.table, data_dir: DataDir = None, demo: Demo = False
) -> None:
    """How united each party's members voted in roll calls (Rice index)."""
    from parliament_assets.queries import cohesion

    with open_warehouse(data_dir, demo) as (db, _):
        _show("Cohesion in roll calls", window, cohesion.Cohesion, cohesion.cohesion(db, window=window), format)
        note("Only roll calls count: a show of hands records parties, not members.")


@commands.command()
def rebels(
    window: Window = None,
    party: Party = None,
    votes: Annotated[bool, typer.Option("--votes", help="List the votes in which they did.")] = False,
    format: FormatOption = Format.table,
    data_dir: DataDir = None,
    demo: Demo = False,
) -> None:
    """Members who voted against their party in their own name."""
    from parliament_assets.queries import cohesion

    with open_warehouse(data_dir, demo) as (db, _):
        if votes:
            cases = cohesion.rebellions(db, party=party, window=window)
            _show("Votes against the party's line", window, cohesion.Rebellion, cases, format, last="title")
        else:
            members = cohesion.rebels(db, party=party, window=window)
            _show("Rebels", window, cohesion.Rebel, members, format, last="count_votes")
        note("Only votes recorded in a member's own name count, and a declared mistake is no rebellion.")
        _note_other_names(db, window, party)


@commands.command()
def controversy(
    window: Window = None,
    limit: Limit = TABLE_ROWS,
    format: FormatOption = Format.table,
    data_dir: DataDir = None,
    demo: Demo = False,
) -> None:
    """The closest votes, in seats."""
    from parliament_assets.queries import controversy

    with open_warehouse(data_dir, demo) as (db, _):
        rows = controversy.controversy(db, window=window, limit=limit or None)
    footnotes = dict.fromkeys(filter(None, map(footnote, rows))) if format == Format.table else {}
    if format == Format.table:
        rows = [
            row._replace(outcome=worded(row), seats_for=row.count_for, seats_against=row.count_against) for row in rows
        ]
    _show("The closest votes", window, controversy.CloseVote, rows, format, last="title", skip="controversy")
    note_all(footnotes)


@commands.command()
def polarization(
    window: Window = None, format: FormatOption = Format.table, data_dir: DataDir = None, demo: Demo = False
) -> None:
    """Polarization, and the distance between coalition and opposition, per quarter."""
    from parliament_assets.queries import controversy

    with open_warehouse(data_dir, demo) as (db, _):
        _show("Polarization", window, controversy.Polarization, controversy.polarization(db, window=window), format)


class AlliancesBy(StrEnum):
    vote = "vote"
    pair = "pair"
    topic = "topic"


@commands.command()
def alliances(
    by: Annotated[AlliancesBy, typer.Option(help="List the votes, or count them.")] = AlliancesBy.vote,
    window: Window = None,
    party: Party = None,
    limit: Limit = TABLE_ROWS,
    format: FormatOption = Format.table,
    data_dir: DataDir = None,
    demo: Demo = False,
) -> None:
    """Votes whose split the compass does not predict, and where that happens most."""
    from parliament_assets.queries import alliances

    with open_warehouse(data_dir, demo) as (db, _):
        if by == AlliancesBy.vote:
            votes = alliances.unusual_alliances(db, party=party, window=window, limit=limit or None)
            _show("Unusual alliances", window, alliances.UnusualVote, votes, format, last="title")
            note("The allies are the side with fewer parties, which may hold more seats.")
        elif by == AlliancesBy.pair:
            pairs = alliances.alliance_pairs(db, party=party, window=window, limit=limit or None)
            _show("Unusual allies", window, alliances.AlliedPair, pairs, format)
        elif party:
            raise ParliamentError("--by topic counts the votes of the whole chamber, so it takes no --party.")
        else:
            rows = alliances.alliance_topics(db, window=window, limit=limit or None)
            _show("Unusual among the contested votes", window, alliances.UnusualTopic, rows, format)
        _note_other_names(db, window, party)


@commands.command()
def success(
    members: Annotated[bool, typer.Option("--members", help="Per member instead of per party.")] = False,
    window: Window = None,
    party: Party = None,
    format: FormatOption = Format.table,
    data_dir: DataDir = None,
    demo: Demo = False,
) -> None:
    """How many of the motions that parties or members submitted were adopted."""
    from parliament_assets.queries import success

    with open_warehouse(data_dir, demo) as (db, _):
        if members:
            rows = success.mp_success(db, party=party, window=window)
            _show("Motions as first submitter", window, success.MemberSuccess, rows, format, last="success")
        else:
            parties = success.party_success(db, party=party, window=window)
            _show("Motions submitted first, and signed at all", window, success.PartySuccess, parties, format)
        if count := success.count_unattributed(db, window=window):
            note(f"{count:,} decided motions are left out, because it is not known who submitted them.")
        _note_other_names(db, window, party)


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
            _show("Topics", window, topics.Topic, topics.topics(db, window=window), format, last="count_motions")
            count, total = topics.count_without_topic(db, window=window)
            if count:
                note(f"No topic fits {count:,} of the {total:,} votes.")
            return
        rows = topics.topic_support(db, topic, party=party, window=window)
        _show("Votes for motions on the topic", window, topics.TopicSupport, rows, format)
        note("Motions on one topic pull in opposite directions: support for them is no stance on the topic.")
        _note_other_names(db, window, party)
