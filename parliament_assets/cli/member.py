"""`parliament member`."""

from collections.abc import Iterator, Sequence, Sized
from datetime import date
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from parliament_assets.cli.filings import MEMBER_HELP, ON_OWN_POSITIONS
from parliament_assets.cli.options import DataDir, Demo, Format, FormatOption, open_warehouse
from parliament_assets.cli.outcomes import doubts_on, footnote, with_count
from parliament_assets.cli.output import note, note_all, print_line, print_prose, print_rows
from parliament_assets.cli.selection import note_selection, with_selection
from parliament_assets.cli.wording import SIDES, counted
from parliament_assets.queries.shares import MIN_VOTES

if TYPE_CHECKING:
    from parliament_assets.queries.member_record import GapInSeats, MemberRecord, Tenure
    from parliament_assets.queries.selection import Selection

commands = typer.Typer()
PER_LIST = 5


class Fact(NamedTuple):
    """A row of the record in CSV and JSON."""

    part: str
    item: str | None
    party: str | None = None
    first_day: date | None = None
    last_day: date | None = None
    number: int | None = None
    out_of: int | None = None
    result: str | None = None
    x: float | None = None
    x_se: float | None = None
    y: float | None = None
    y_se: float | None = None
    item_id: str | None = None
    url: str | None = None


@commands.command()
@with_selection
def member(
    name: Annotated[list[str], typer.Argument(help=MEMBER_HELP)],
    selection: "Selection",
    limit: Annotated[
        int | None,
        typer.Option(min=0, help="Most rows in each list; 0 for all.", show_default=f"{PER_LIST} in a table, else all"),
    ] = None,
    format: FormatOption = Format.table,
    data_dir: DataDir = None,
    demo: Demo = False,
) -> None:
    """One member's record.

    Seats and parties, motions and their success, topics, co-signers, own position, roll calls and dissent.
    """
    from parliament_assets.queries import member_record

    with open_warehouse(data_dir, demo) as (db, _):
        found = member_record.member(db, " ".join(name), **selection)
    limit = (PER_LIST if limit is None and format == Format.table else limit) or None
    if format == Format.table:
        span = f", from {found.first_day} to {found.last_day}" if found.first_day else ""
        print_line(found.name, bold=True)
        print_prose(f"Selected: {found.selected}{span}.")
        for print_part in (_print_seats, _print_motions, _print_cosigners, _print_own_position, _print_roll_calls):
            print_part(found, limit)
    else:
        rows = ((found.mp_id, found.name, *fact) for fact in _facts(found, limit))
        print_rows(["mp_id", "mp_name", *Fact._fields], rows, format)
        note_all([_on_unattributed(found)] * bool(found.count_unattributed))
        note_all([_on_gap(found.gap_in_seats)] if found.gap_in_seats else [])
        note_all(doubts_on(found.dissent))
    note_selection(found.selected, format)
    lists: tuple[Sized, ...] = (
        found.motions,
        found.topics,
        found.cosigners.members,
        found.cosigners.parties,
        found.dissent,
    )
    if limit and limit < max(map(len, lists)):
        note(f"The lists stop at {limit}; --limit 0 lists all.")
    if any(position.x is not None for position in found.own_positions):
        note(ON_OWN_POSITIONS)


def _heading(text: str) -> None:
    print_line(f"\n{text.upper()}", bold=True)


def _table(title: str, columns: Sequence[str], rows: Sequence[Sequence[object]], limit: int | None) -> None:
    if rows:
        print_line()
        cut = f" ({limit} of {len(rows):,})" if limit and limit < len(rows) else ""
        print_rows(columns, rows[:limit], Format.table, title + cut)


def _print_seats(found: "MemberRecord", _: int | None) -> None:
    _heading("Seats and parties")
    for seat in found.seats:
        print_line(_seat(seat))
    if not found.seats:
        print_line("The source lists no seat for them.")
    if found.gap_in_seats:
        print_prose(_on_gap(found.gap_in_seats))


def _on_gap(gap: "GapInSeats") -> str:
    motions = f", and no submitter for {counted(gap.count_unattributed, 'motion')}" * bool(gap.count_unattributed)
    return (
        f"Between {gap.first_day} and {gap.last_day} there are days for which the source lists nobody's seat{motions}. "
        "If they sat then, this record is incomplete."
    )


def _seat(seat: "Tenure") -> str:
    days = f"from {seat.first_day} to {seat.last_day}" if seat.last_day else f"since {seat.first_day}"
    return f"{seat.party}, {days}{' (known from their votes alone)' * seat.is_from_votes}"


def _print_motions(found: "MemberRecord", limit: int | None) -> None:
    _heading("Motions that were voted on")
    for row in found.success:
        own = f"first submitter of {counted(row.count_submitted, 'motion')}"
        own += f", {row.count_adopted:,} adopted" * bool(row.count_submitted)
        own += f" ({row.success:.0%})" if row.count_submitted >= MIN_VOTES else ""
        signed, adopted = row.count_signed - row.count_submitted, row.count_signed_adopted - row.count_adopted
        joined = f"co-signed {signed:,}, {adopted:,} adopted" if signed else "co-signed none"
        print_prose(f"{f'As a member of {row.party}' if row.party else 'Party unknown'}: {own}; {joined}.")
    if not found.success:
        print_line("None of these names them as a submitter.")
    if found.count_unattributed:
        print_prose(_on_unattributed(found))
    motions = [(one.date, one.case_number, with_count(one), one.subject or one.title) for one in found.motions]
    _table("The latest that they submitted", ["date", "case_number", "result", "subject"], motions, limit)
    note_all(filter(None, map(footnote, found.motions[:limit])))
    topics = [(one.count_submitted, one.count_adopted, f"{one.topic_id} ({one.name})") for one in found.topics]
    with_topic = sum(one.count_submitted for one in found.topics)
    title = f"A topic fits {with_topic:,} of their {counted(len(found.motions), 'motion')}. The commonest"
    _table(title, ["motions", "adopted", "topic"], topics, limit)


def _on_unattributed(found: "MemberRecord") -> str:
    count = counted(found.count_unattributed, "motion")
    return f"There may be more: the source names no submitter for {count} from their time in the chamber."


def _print_cosigners(found: "MemberRecord", limit: int | None) -> None:
    if not found.motions:
        return
    _heading("Co-signers")
    parties, members = found.cosigners.parties, found.cosigners.members
    if not parties and not members:
        print_line("Nobody is listed as co-signing their motions.")
    if parties:
        named = ", ".join(f"{one.party} {one.count_motions}" for one in parties[:limit])
        more = " and others" if limit and limit < len(parties) else ""
        print_prose(
            f"Of their {counted(len(found.motions), 'motion')}, those co-signed from each party: {named}{more}."
        )
    rows = [(one.count_motions, one.mp_name, one.party) for one in members]
    _table("The most frequent", ["motions", "member", "party"], rows, limit)


def _print_own_position(found: "MemberRecord", _: int | None) -> None:
    _heading("Own position")
    if not (placed := [one for one in found.own_positions if one.x is not None]):
        print_line("Too few motions of theirs are known for a position of their own.")
        return
    columns = ["period", "party", "motions", "x", "x_se", "colleagues_x", "y", "y_se", "colleagues_y"]
    rows = [
        (p.period, p.party, p.count_motions, p.x, p.x_se, p.colleagues_x, p.y, p.y_se, p.colleagues_y) for p in placed
    ]
    print_rows(columns, rows, Format.table, "By who backed all their motions of each year and term; left is negative")


def _print_roll_calls(found: "MemberRecord", limit: int | None) -> None:
    _heading("Roll calls and dissent")
    calls = found.roll_calls
    if calls.count_held:
        days = counted(calls.count_days, "day")
        print_prose(
            f"Voted in {calls.count_voted:,} of the {counted(calls.count_held, 'roll call')} held while they had a "
            f"seat, on {days}."
            + " That is no measure of attendance, and the source gives no reasons for an absence."
            * (calls.count_voted < calls.count_held)
        )
    else:
        print_line("None of these votes was a roll call in their time.")
    if calls.count_with_line:
        cast = f"{counted(calls.count_with_line, 'vote')} in their own name in which their party had a line"
        against = f"Against that line: {len(found.dissent) or 'none'}"
        mistakes = f", not counting {calls.count_mistakes:,} that they declared a mistake" * bool(calls.count_mistakes)
        print_prose(f"Cast {cast}. {against}{mistakes}.")
    elif calls.count_voted:
        print_line("In none of those did a party line exist to dissent from.")
    rows = [(one.date, one.case_number, one.party, SIDES[one.vote], one.title) for one in found.dissent]
    _table(
        "Against their party's line, the latest first", ["date", "case_number", "party", "voted", "title"], rows, limit
    )
    for doubt in doubts_on(found.dissent):
        print_prose(doubt)


def _facts(found: "MemberRecord", limit: int | None) -> Iterator[Fact]:
    for seat in found.seats:
        yield Fact("seat", "known from votes" if seat.is_from_votes else None, *seat[:3])
    for row in found.success:
        yield Fact("success", "adopted of submitted", row.party, number=row.count_adopted, out_of=row.count_submitted)
        yield Fact(
            "success",
            "adopted of submitted or co-signed",
            row.party,
            number=row.count_signed_adopted,
            out_of=row.count_signed,
        )
    for one in found.motions[:limit]:
        yield Fact(
            "motion", one.title, one.submitter_party, one.date, result=one.outcome, item_id=one.motion_id, url=one.url
        )
    filed = len(found.motions)
    for topic in found.topics[:limit]:
        yield Fact("topic", topic.name, number=topic.count_submitted, out_of=filed, item_id=str(topic.topic_id))
    for party in found.cosigners.parties[:limit]:
        yield Fact("cosigning_party", party.party, party.party, number=party.count_motions, out_of=filed)
    for other in found.cosigners.members[:limit]:
        yield Fact(
            "cosigner", other.mp_name, other.party, number=other.count_motions, out_of=filed, item_id=other.mp_id
        )
    for own in found.own_positions:
        yield Fact(
            "own_position",
            own.period,
            own.party,
            number=own.count_motions,
            x=own.x,
            x_se=own.x_se,
            y=own.y,
            y_se=own.y_se,
        )
        yield Fact("colleagues_position", own.period, own.party, x=own.colleagues_x, y=own.colleagues_y)
    calls = found.roll_calls
    yield Fact("roll_calls", "voted of held", number=calls.count_voted, out_of=calls.count_held)
    yield Fact(
        "roll_calls", "dissent of votes with a party line", number=len(found.dissent), out_of=calls.count_with_line
    )
    yield Fact(
        "roll_calls", "mistakes of votes with a party line", number=calls.count_mistakes, out_of=calls.count_with_line
    )
    for vote in found.dissent[:limit]:
        yield Fact("dissent", vote.title, vote.party, vote.date, result=vote.vote, item_id=vote.motion_id, url=vote.url)
