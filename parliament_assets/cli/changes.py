"""The commands `turning-points` and `event-moves`, and the parts of them that `drift` leads with."""

from collections.abc import Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Annotated, Any

import typer

from parliament_assets.cli.options import PERIOD_HELP, DataDir, Demo, Format, FormatOption, open_warehouse
from parliament_assets.cli.output import note, note_all, print_line, print_rows

if TYPE_CHECKING:
    from parliament_assets.queries.changes import AgreementShift, Change, EventMove, TurningPoint

Party = Annotated[str | None, typer.Argument(help="Only this party, under all its names.", show_default="all parties")]
Window = Annotated[str | None, typer.Option(help=PERIOD_HELP)]
VOTES_SHOWN = 5
ON_TURNING_POINTS = (
    "A turning point is a lasting change in how a party votes, measured against the others. "
    "An event nearby is not shown to be its cause."
)
ON_UNDECIDED = "Undecided does not mean that a party stood still: a change is then too small or too uncertain to call."
ON_EVENT_MOVES = (
    "Around an event, a change beyond its margin stays undecided if a new agenda or the other parties' moves "
    "could explain it."
)


def turning_points(
    party: Party = None,
    window: Window = None,
    format: FormatOption = Format.table,
    data_dir: DataDir = None,
    demo: Demo = False,
) -> None:
    """Lasting changes of position, dated to the sitting day. For one party, with the votes behind them."""
    from parliament_assets.queries import changes

    with open_warehouse(data_dir, demo) as (db, _):
        found = changes.turning_points(db, party, window=window)
    if format == Format.table:
        print_turning_points(found, in_full=party is not None)
    else:
        _print_all_columns(changes.TurningPoint._fields, found, format)
    note(ON_TURNING_POINTS)


def event_moves(
    party: Party = None,
    window: Window = None,
    format: FormatOption = Format.table,
    data_dir: DataDir = None,
    demo: Demo = False,
) -> None:
    """Each party before and after each election, fall of a cabinet, and day on which a party joined or left one."""
    from parliament_assets.queries import changes

    with open_warehouse(data_dir, demo) as (db, _):
        found, points = changes.event_moves(db, party, window=window), changes.turning_points(db, party)
    if format == Format.table:
        print_event_moves(found, points)
    else:
        _print_all_columns(changes.EventMove._fields, found, format)
    note_all([ON_UNDECIDED, ON_EVENT_MOVES])


def print_turning_points(points: Sequence["TurningPoint"], *, in_full: bool) -> None:
    if not points:
        print_line("No turning point was found. A small, brief or very recent change would not show as one.")
    elif in_full:
        print_line(f"Turning points: {len(points)}")
        for point in points:
            _print_in_full(point)
    else:
        rows = (
            (_marked_date(p), p.party, _direction(p), p.change.distance, _largest_shift(p.change), _nearby(p))
            for p in points
        )
        columns = ["date", "party", "moved", "distance", "agreement", "nearby"]
        print_rows(columns, rows, Format.table, f"Turning points: {len(points)}")
        for point in points:
            if point.date != point.date_by_votes:
                print_line(f"* {point.party}: {_source_of_date(point)}")


def print_event_moves(
    moves: Sequence["EventMove"], points: Sequence["TurningPoint"], *, in_brief: bool = False
) -> None:
    """In brief, a party that is undecided, had no part in the event and did not turn near it is only counted."""
    if not moves:
        print_line("No election or change of cabinet has enough votes on both sides for a comparison.")
    for at, ((day, event), group) in enumerate(groupby(moves, lambda move: move[:2])):
        compared = list(group)
        shown = [move for move in compared if not in_brief or move.role or _verdict(move, points) != "undecided"]
        moved = sum(move.verdict == "moved" for move in compared)
        counts = f" ({moved} moved, {len(compared) - moved} undecided)" if len(compared) > 1 else ""
        print_line("\n" * bool(at) + f"Before and after {day}: {event}{counts}")
        rows = [(m.party, _verdict(m, points), *_with_margins(m.change), _largest_shift(m.change)) for m in shown]
        if rows:
            print_rows(["party", "verdict", "dx", "dy", "agreement"], rows, Format.table)


def _verdict(move: "EventMove", points: Sequence["TurningPoint"]) -> str:
    """A turn inside one of the two stretches blurs the comparison, so it is named."""
    first, last = move.change.first_day, move.change.last_day
    inside = [point for point in points if point.party == move.party and first < point.date <= last]
    return ", ".join([move.verdict, *(f"turning point {point.date}" for point in inside if move.verdict != "moved")])


def _marked_date(point: "TurningPoint") -> str:
    return f"{point.date}{'*' * (point.date != point.date_by_votes)}"


def _source_of_date(point: "TurningPoint") -> str:
    return f"{point.date} is taken from the change of cabinet. By the votes alone it is {point.date_by_votes}."


def _print_in_full(point: "TurningPoint") -> None:
    change, (dx, dy) = point.change, _with_margins(point.change)
    when = f"around {point.date}" if point.is_gradual else f"from {point.date}"
    print_line(f"\n{point.party} moved {_direction(point)} {when}: x {dx}, y {dy}.", bold=True)
    if not point.is_gradual:
        print_line(f"The votes put the change between the sittings of {point.earliest_date} and {point.latest_date}.")
    if point.date != point.date_by_votes:
        print_line(_source_of_date(point))
    print_line(
        f"Compared are {change.count_votes_before:,} contested votes before it, since {change.first_day}, "
        f"and {change.count_votes_after:,} after it, up to {change.last_day}."
    )
    for shift in filter(None, (change.closer_to, change.further_from)):
        print_line(f"Its agreement with {shift.party} went from {_shares(shift)} votes.")
    if point.event:
        print_line(f"Nearby: {_nearby(point)}.")
    if change.votes:
        print_line()
        votes = ((vote.date, vote.case_number, choice, vote.title) for choice, vote in change.votes[:VOTES_SHOWN])
        print_rows(["date", "case_number", "voted", "a vote that shows it"], votes, Format.table)


def _print_all_columns(fields: Sequence[str], found: Sequence[Any], format: Format) -> None:
    from parliament_assets.queries.changes import AgreementShift, Change

    shifts = [f"{name}_{field}" for name in Change._fields[-3:-1] for field in AgreementShift._fields]
    nobody = (None,) * len(AgreementShift._fields)
    rows = (
        (*own, *change[:-3], *(change.closer_to or nobody), *(change.further_from or nobody), change.votes)
        for *own, change in found
    )
    print_rows([*fields[:-1], *Change._fields[:-3], *shifts, "votes"], rows, format)


def _direction(point: "TurningPoint") -> str:
    from parliament_assets.queries.changes import move_direction

    change = point.change
    words = move_direction(change.dx, change.dy, change.dx_margin, change.dy_margin)
    return "gradually " * point.is_gradual + " and ".join(words)


def _with_margins(change: "Change") -> tuple[str, str]:
    return f"{change.dx:+z.2f} ± {change.dx_margin:.2f}", f"{change.dy:+z.2f} ± {change.dy_margin:.2f}"


def _largest_shift(change: "Change") -> str | None:
    def size(shift: "AgreementShift") -> float:
        return abs(shift.alike_after / shift.votes_after - shift.alike_before / shift.votes_before)

    shift = max(filter(None, (change.closer_to, change.further_from)), key=size, default=None)
    return f"with {shift.party} {_shares(shift)}" if shift else None


def _shares(shift: "AgreementShift") -> str:
    before, after = shift.alike_before / shift.votes_before, shift.alike_after / shift.votes_after
    return f"{before:.0%} of {shift.votes_before:,} to {after:.0%} of {shift.votes_after:,}"


def _nearby(point: "TurningPoint") -> str | None:
    return point.event and f"{point.event} ({point.event_date})"
