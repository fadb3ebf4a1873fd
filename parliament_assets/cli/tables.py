"""Commands that print the derived tables: agreement, cohesion, controversy, alliances, success and topics."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import StrEnum
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

import typer

from parliament_assets.cli import export
from parliament_assets.cli.options import DataDir, Demo, Format, FormatOption, open_warehouse
from parliament_assets.cli.output import note, print_rows
from parliament_assets.errors import ParliamentError

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

    from parliament_assets.queries.periods import Period

commands = typer.Typer()
commands.add_typer(export.commands)
Window = Annotated[
    str | None,
    typer.Option(help="2025-Q2, 2024, a cabinet, or a range such as 2024-07-02..2025-06-02.", show_default="all"),
]
Party = Annotated[str | None, typer.Option(help="Only this party.")]
Limit = Annotated[int, typer.Option(min=0, help="Most rows to print; 0 for all.")]


class Scope(NamedTuple):
    """What a command was asked about, and how it answers."""

    db: "DuckDBPyConnection"
    period: "Period | None"
    party: str | None
    format: Format

    def show(self, title: str, kind: Any, rows: Sequence[Any], through: str = "", skip: str = "") -> None:
        """To fit a terminal, a table may skip a column and stop after another. CSV and JSON have all columns."""
        columns = kind._fields
        if through and self.format == Format.table:
            columns = [name for name in columns[: columns.index(through) + 1] if name != skip]
        title = ", ".join(filter(None, [title, self.period and self.period.label]))
        print_rows(columns, map(attrgetter(*columns), rows), self.format, title)


@contextmanager
def _scope(data_dir: Path | None, demo: bool, format: Format, window: str | None, party: str | None) -> Iterator[Scope]:
    from parliament_assets.queries.parties import find_party
    from parliament_assets.queries.within import find_period

    with open_warehouse(data_dir, demo) as (db, _):
        yield Scope(db, find_period(db, window), None if party is None else find_party(db, party), format)


@commands.command()
def agreement(
    party: Annotated[str | None, typer.Argument(help="Compare this party with each other.")] = None,
    other_party: Annotated[str | None, typer.Argument(help="Or with just this one.")] = None,
    window: Window = None,
    disagreements: Annotated[bool, typer.Option("--disagreements", help="List where the two differed.")] = False,
    format: FormatOption = Format.table,
    data_dir: DataDir = None,
    demo: Demo = False,
) -> None:
    """How often parties voted alike."""
    from parliament_assets.queries import tables
    from parliament_assets.queries.parties import find_party

    with _scope(data_dir, demo, format, window, party) as scope:
        other = None if other_party is None else find_party(scope.db, other_party)
        if not disagreements:
            rows = tables.agreement(scope.db, scope.party, other, scope.period)
            scope.show("Agreement in the votes that both cast", tables.Agreement, rows)
        elif scope.party and other:
            votes = tables.party_disagreements(scope.db, scope.party, other, scope.period)
            scope.show(f"{len(votes)} disagreements of {scope.party} and {other}", tables.Disagreement, votes, "title")
            if count := sum(vote.is_mistake for vote in votes):
                note(f"In {count} of these, one of the two said afterwards that it had voted by mistake.")
        else:
            raise ParliamentError("--disagreements needs two parties, as in `parliament agreement PVV BBB`.")


@commands.command()
def cohesion(
    window: Window = None, format: FormatOption = Format.table, data_dir: DataDir = None, demo: Demo = False
) -> None:
    """How united each party's members voted in roll calls (Rice index)."""
    from parliament_assets.queries import tables

    with _scope(data_dir, demo, format, window, None) as scope:
        scope.show("Cohesion in roll calls", tables.Cohesion, tables.cohesion(scope.db, scope.period))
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
    from parliament_assets.queries import tables

    with _scope(data_dir, demo, format, window, party) as scope:
        if votes:
            cases = tables.rebellions(scope.db, scope.party, scope.period)
            scope.show("Votes against the party's line", tables.Rebellion, cases, "title")
        else:
            scope.show("Rebels", tables.Rebel, tables.rebels(scope.db, scope.party, scope.period), "count_votes")
        note("Only votes recorded in a member's own name count, and a declared mistake is no rebellion.")


@commands.command()
def controversy(
    window: Window = None,
    limit: Limit = 20,
    format: FormatOption = Format.table,
    data_dir: DataDir = None,
    demo: Demo = False,
) -> None:
    """The closest votes, in seats."""
    from parliament_assets.queries import tables

    with _scope(data_dir, demo, format, window, None) as scope:
        rows = tables.controversy(scope.db, scope.period, limit or None)
        scope.show("The closest votes", tables.CloseVote, rows, "title", skip="controversy")


@commands.command()
def polarization(
    window: Window = None, format: FormatOption = Format.table, data_dir: DataDir = None, demo: Demo = False
) -> None:
    """Polarization, and the distance between coalition and opposition, per quarter."""
    from parliament_assets.queries import tables

    with _scope(data_dir, demo, format, window, None) as scope:
        scope.show("Polarization", tables.Polarization, tables.polarization(scope.db, scope.period))


class AlliancesBy(StrEnum):
    vote = "vote"
    pair = "pair"
    topic = "topic"


@commands.command()
def alliances(
    by: Annotated[AlliancesBy, typer.Option(help="List the votes, or count them.")] = AlliancesBy.vote,
    window: Window = None,
    party: Party = None,
    limit: Limit = 20,
    format: FormatOption = Format.table,
    data_dir: DataDir = None,
    demo: Demo = False,
) -> None:
    """Votes whose split the compass does not predict, and where that happens most."""
    from parliament_assets.queries import alliances

    with _scope(data_dir, demo, format, window, party) as scope:
        if by == AlliancesBy.vote:
            votes = alliances.unusual_alliances(scope.db, scope.party, scope.period, limit or None)
            scope.show("Unusual alliances", alliances.UnusualVote, votes, "title")
        elif by == AlliancesBy.pair:
            pairs = alliances.alliance_pairs(scope.db, scope.party, scope.period, limit or None)
            scope.show("Unusual allies", alliances.AlliedPair, pairs)
        elif party:
            raise ParliamentError("--by topic counts the votes of the whole chamber, so it takes no --party.")
        else:
            rows = alliances.alliance_topics(scope.db, scope.period, limit or None)
            scope.show("Unusual among the contested votes", alliances.UnusualTopic, rows)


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

    with _scope(data_dir, demo, format, window, party) as scope:
        if members:
            rows = success.mp_success(scope.db, scope.party, scope.period)
            scope.show("Motions as first submitter", success.MemberSuccess, rows, "success")
        else:
            parties = success.party_success(scope.db, scope.party, scope.period)
            scope.show("Motions submitted first, and signed at all", success.PartySuccess, parties)
        if count := success.count_unattributed(scope.db, scope.period):
            note(f"{count:,} decided motions are left out, because it is not known who submitted them.")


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

    with _scope(data_dir, demo, format, window, party) as scope:
        if topic is None and party is None:
            scope.show("Topics", topics.Topic, topics.topics(scope.db, scope.period), "count_motions")
            return
        topic_id = None if topic is None else topics.find_topic(scope.db, topic)
        rows = topics.topic_support(scope.db, topic_id, scope.party, scope.period)
        scope.show("Votes for motions on the topic", topics.TopicSupport, rows)
        note("Motions on one topic pull in opposite directions: support for them is no stance on the topic.")
