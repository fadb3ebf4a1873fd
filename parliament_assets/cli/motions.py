"""Commands that find motions: those like a given one, and those about some words."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from parliament_assets.cli.motion_block import print_motion
from parliament_assets.cli.options import DataDir, Demo, Format, FormatOption, open_warehouse
from parliament_assets.cli.output import cut_to, note, note_all, note_cut, one_more, print_line, print_rows
from parliament_assets.cli.selection import with_selection

if TYPE_CHECKING:
    from parliament_assets.queries.search import Matches
    from parliament_assets.queries.selection import Selection
    from parliament_assets.queries.similar import Relative, Similar

commands = typer.Typer()
Limit = Annotated[int, typer.Option(min=0, help="Most motions to list; 0 for all.")]
PERIOD = "A day (2024-07-02), month, quarter, year or cabinet; it is included."
TURNS = {"voor": "Against, later for", "tegen": "For, later against"}
DIFFERENCES = {"voor": "Against the earlier, for the later", "tegen": "For the earlier, against the later"}


@commands.command()
def similar(
    motion: Annotated[str, typer.Argument(help="A case number (2025Z17510), a paper (36658-6) or an id.")],
    vote_weight: Annotated[
        float | None, typer.Option(help="From 0, text alone, to 1, votes alone.", show_default="as built")
    ] = None,
    earlier: Annotated[bool, typer.Option("--earlier", help="Only motions from before its day.")] = False,
    loose: Annotated[bool, typer.Option("--loose", help="Go on where no motion stands out as close.")] = False,
    limit: Limit = 10,
    format: FormatOption = Format.table,
    data_dir: DataDir = None,
    demo: Demo = False,
) -> None:
    """The motions most like this one, over all years, and who voted differently."""
    from parliament_assets.queries import similar as query

    with open_warehouse(data_dir, demo) as (db, _):
        found = query.similar(db, motion, vote_weight=vote_weight, limit=one_more(limit), earlier=earlier, loose=loose)
    has_ended = not limit or len(found.relatives) < limit
    found = found._replace(relatives=cut_to(limit, found.relatives))
    if not found.has_text:
        note("This motion has no subject or text, so only its votes can be compared.")
    if not found.has_votes:
        note("Nobody dissented, or its quarter has no compass, so only its text can be compared.")
    if found.needs_refresh:
        note("Run `parliament refresh` to rank these by their exact words too, and to see which ask the same.")
    if has_ended and found.has_text and found.vote_weight < 1 and not (loose or found.needs_refresh):
        note(f"No {'further' if found.relatives else 'other'} motion stands out as close. --loose lists more.")
    elif not found.relatives:
        note("No motion can be compared with it.")
    if format != Format.table:
        rows = [(rank, *hit.motion, *hit[1:]) for rank, hit in enumerate(found.relatives, 1)]
        print_rows(("rank", *found.motion._fields, *query.Relative._fields[1:]), rows, format)
        return
    print_motion("", found.motion, [])
    if found.relatives:
        print_line(f"Nearest by {_measure(found)}:\n")
    for rank, hit in enumerate(found.relatives, 1):
        text = hit.text_similarity if found.needs_refresh else hit.closeness
        scores = f"Text {_cosine(text)}, votes {_cosine(hit.vote_similarity)}."
        print_motion(f"{rank:2}. ", hit.motion, [f"{scores} {_sides(hit)}"])


@commands.command()
@with_selection
def search(
    text: Annotated[list[str], typer.Argument(help="Dutch words, a party or a number, such as: PVV stikstof.")],
    selection: "Selection",
    since: Annotated[str | None, typer.Option("--since", "--from", help=PERIOD)] = None,
    until: Annotated[str | None, typer.Option("--until", "--to", help=PERIOD)] = None,
    party: Annotated[list[str] | None, typer.Option(help="As --signer, and also across a merger.")] = None,
    limit: Limit = 10,
    format: FormatOption = Format.table,
    data_dir: DataDir = None,
    demo: Demo = False,
) -> None:
    """Find motions by words, party or number."""
    from parliament_assets.queries import search as query
    from parliament_assets.queries.motions import Motion

    words = " ".join(text)
    with open_warehouse(data_dir, demo) as (db, settings):
        found = query.search(db, settings, words, since=since, until=until, party=party, limit=limit, **selection)
    if format != Format.table:
        rows = [(rank, *hit.motion, *hit[1:]) for rank, hit in enumerate(found, 1)]
        print_rows(("rank", *Motion._fields, *query.Match._fields[1:]), rows, format)
    else:
        for rank, hit in enumerate(found, 1):
            has = f"Has{'' if hit.has_all_words else ' only'}: {', '.join(hit.words)}."
            print_motion(f"{rank:2}. ", hit.motion, [has if hit.words else "Related, without the words."])
    note_all([*_totals(found, words), *found.remarks, *found.selected.remarks])
    if found.is_cut:
        note_cut(limit)


def _totals(found: "Matches", words: str) -> Iterator[str]:
    if not found:
        yield f"Nothing matches {words!r} among {found.selected}."
        return
    votes = {0: "No vote has", 1: "1 vote has"}.get(found.total, f"{found.total:,} votes have")
    yield f"{votes} all the words, among {found.selected}."
    count_full = sum(hit.has_all_words for hit in found)
    if related := len(found) - count_full:
        yield f"{related:,} {'is' if related == 1 else 'are'} listed for having some of them, or a close meaning."
    if count_full < found.total and not found.is_cut:
        yield "Versions of one motion are listed once."


def _measure(found: "Similar") -> str:
    if not found.has_votes or found.vote_weight == 0:
        return "text alone"
    if not found.has_text or found.vote_weight == 1:
        return "votes alone"
    return f"text ({1 - found.vote_weight:.0%}) and votes ({found.vote_weight:.0%})"


def _cosine(value: float | None) -> str:
    return "n/a" if value is None else f"{value:z.2f}"


def _sides(hit: "Relative") -> str:
    if hit.is_recurrence:
        lead, changes, verb, turns = "Asks the same. ", hit.changed_sides, "changed sides", TURNS
    else:
        lead, changes, verb, turns = "", hit.voted_differently, "voted differently", DIFFERENCES
    moves = []
    for vote, turn in turns.items():
        was: dict[str, list[str]] = {}
        for change in changes:
            if change.later_vote == vote:
                was.setdefault(change.party, []).append(change.earlier_party)
        names = [party if then == [party] else f"{party} (was {' and '.join(then)})" for party, then in was.items()]
        if names:
            moves.append(f"{turn}: {', '.join(names)}.")
    count = len({change.party for change in changes})
    return " ".join([f"{lead}{count or 'None'} of {hit.count_parties_compared} parties {verb}.", *moves])
