"""The `drift` command: who moved, by how much, and whether that is more than noise."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any

import typer

from parliament_assets.cli import changes, filings
from parliament_assets.cli.options import DataDir, Demo, Format, FormatOption, open_warehouse
from parliament_assets.cli.output import note, note_all, print_line, print_rows
from parliament_assets.cli.positions import Left, Right, describe, note_basis
from parliament_assets.cli.selection import note_selection, with_selection
from parliament_assets.errors import ParliamentError
from parliament_assets.quarters import Quarter

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

    from parliament_assets.queries.changes import TurningPoint
    from parliament_assets.queries.filings import OwnPosition
    from parliament_assets.queries.moves import Move, Moves
    from parliament_assets.queries.selection import Selection
    from parliament_assets.queries.trajectories import Trajectory

BY_CHANCE = (
    "A step counts as moved when its distance exceeds the threshold. Noise alone does that about once in twenty."
)
ON_MAIN_AXES = "{} are measured on the main axes, so they are left out here."
OWN_COLUMNS = ("x", "x_se", "y", "y_se")
NOT_BUILT = "{} are not built yet. Run `parliament refresh` to add them."


@with_selection
def drift(
    party: Annotated[str | None, typer.Argument(help="Follow this party.", show_default="all parties")] = None,
    member: Annotated[str | None, typer.Option(help="Follow this member instead: a name or an id.")] = None,
    before: Annotated[str | None, typer.Option("--from", help="Compare this period (as in `compass`)...")] = None,
    after: Annotated[str | None, typer.Option("--to", help="...with this one, and list the votes behind it.")] = None,
    *,
    selection: "Selection",
    left: Left = None,
    right: Right = None,
    format: FormatOption = Format.table,
    data_dir: DataDir = None,
    demo: Demo = False,
) -> None:
    """Who moved: turning points, elections and cabinets, and quarter by quarter. Or between two periods.

    CSV and JSON hold the quarters. The other parts are the commands turning-points, event-moves, own-positions and
    cosigners. On a selection it gives only the track: by quarter for a --window alone, else by year.
    """
    from parliament_assets.queries.moves import moves
    from parliament_assets.queries.selected_tracks import selected_trajectory
    from parliament_assets.queries.selection import select
    from parliament_assets.queries.trajectories import member_trajectory, trajectory

    if (before is None) != (after is None):
        raise ParliamentError("Give both --from and --to, as in `parliament drift PVV --from 2024 --to 2025`.")
    if party is not None and member is not None:
        raise ParliamentError("Name a party or a member, not both.")
    anchors: dict[str, Any] = {"left": left or (), "right": right or ()}
    with open_warehouse(data_dir, demo) as (db, settings):
        if before is not None and after is not None:
            found = moves(db, settings, before, after, party=party, member=member, **anchors, **selection)
            _print_moves(found, format)
            if member is not None and format == Format.table:
                print_line()
                _print_filings(db, member, is_anchored=bool(left))
            return
        if selection:
            selected = select(db, **selection)
            track = selected_trajectory(db, settings, party, member=member, within=selected, **anchors)
            _print_trajectory(track, format, f"{track.name} over time, {selected}", (), None)
            note_selection(selected, format)
            return
        track = trajectory(db, party, **anchors) if member is None else member_trajectory(db, member, **anchors)
        title, points = f"{track.name}, quarter by quarter", []
        if member is not None:
            title = f"{track.name} by their votes, which are mostly their party's"
        elif party is None:
            steps = [waypoint for waypoint in track.waypoints if waypoint.step]
            real = [waypoint for waypoint in steps if waypoint.step and waypoint.step.is_real]
            title = f"Steps from one quarter to the next: {len(real)} moved, {len(steps) - len(real)} undecided"
            track = track._replace(waypoints=real)
        if format == Format.table and member is not None:
            _print_filings(db, member, is_anchored=bool(left))
        elif format == Format.table:
            points = _print_changes(db, party, is_anchored=bool(left))
        own = _own_by_year(db, member) if member is not None and not left else None
        _print_trajectory(track, format, title, points, own)


def _own_by_year(db: "DuckDBPyConnection", member: str) -> dict[str, "OwnPosition"]:
    from parliament_assets.queries.filings import own_positions
    from parliament_assets.warehouse.reading import is_built

    return {own.period: own for own in own_positions(db, member)} if is_built(db, "mp_own_positions") else {}


def _can_show(db: "DuckDBPyConnection", table: str, what: str, is_anchored: bool) -> bool:
    from parliament_assets.warehouse.reading import is_built

    problem = ON_MAIN_AXES if is_anchored else None if is_built(db, table) else NOT_BUILT
    if problem:
        note(problem.format(what))
    return not problem


def _print_changes(db: "DuckDBPyConnection", party: str | None, *, is_anchored: bool) -> list["TurningPoint"]:
    from parliament_assets.queries.changes import event_moves, turning_points

    if not _can_show(db, "turning_points", "Turning points", is_anchored):
        return []
    changes.print_turning_points(points := turning_points(db, party), in_full=party is not None)
    print_line()
    changes.print_event_moves(event_moves(db, party), points, in_brief=party is None)
    print_line()
    note_all([changes.ON_TURNING_POINTS, changes.ON_EVENT_MOVES])
    return points


def _print_filings(db: "DuckDBPyConnection", member: str, *, is_anchored: bool) -> None:
    from parliament_assets.queries.filings import cosigners, own_positions

    if _can_show(db, "mp_own_positions", "Members' own positions", is_anchored):
        filings.print_own_positions(own_positions(db, member))
        filings.print_cosigners(cosigners(db, member))
        print_line()
        note(filings.ON_OWN_POSITIONS)


def _print_trajectory(
    found: "Trajectory",
    format: Format,
    title: str,
    points: Sequence["TurningPoint"],
    own: dict[str, "OwnPosition"] | None,
) -> None:
    """`own` has a member's own position by year, which CSV and JSON give beside each quarter of that year."""
    from parliament_assets.compass.geometry.regions import Step
    from parliament_assets.queries.trajectories import Waypoint

    no_step = dict.fromkeys(Step._fields)
    rows: list[dict[str, Any]] = [
        point._asdict()
        | (point.step._asdict() if point.step else no_step)
        | {"verdict": point.step and point.step.verdict}
        for point in found.waypoints
    ]
    columns = [*Waypoint._fields[:-1], *Step._fields, "verdict"]
    for name in OWN_COLUMNS if own is not None else ():
        columns.append(f"own_{name}")
        for row in rows:
            row[f"own_{name}"] = getattr((own or {}).get(row["window_id"][:4]), name, None)
    if format == Format.table:
        columns = ["window_id", "party", "x", "y", "distance", "threshold", "verdict"]
        turns = {(str(Quarter.of(point.date)), point.party): f"turning point {point.date}" for point in points}
        for row in rows:
            origin = f"from {row['from_party']} ({row['link']})" if row["link"] not in (None, "same") else None
            row["verdict"] = _joined(row["verdict"], origin, turns.get((row["window_id"], row["party"])))
    print_rows(columns, ([row[name] for name in columns] for row in rows), format, title)
    note_all([*found.remarks, BY_CHANCE, changes.ON_UNDECIDED])


def _print_moves(found: "Moves", format: Format) -> None:
    from parliament_assets.compass.geometry.regions import Step
    from parliament_assets.queries.moves import Move

    note_basis(found.before, format)
    note_basis(found.after, format)
    if format != Format.table:
        columns = [*Move._fields[:-2], *Step._fields, "votes", "verdict"]
        print_rows(columns, ((*m[:-2], *m.step, m.votes, m.step.verdict) for m in found.moves), format)
    else:
        print_line(f"From {describe(found.before)}\nTo   {describe(found.after)}\n")
        if len(found.moves) == 1:
            _print_move(found.moves[0])
        else:
            print_rows(["party", "dx", "dy", "distance", "threshold", "verdict"], map(_in_brief, found.moves), format)
            note(BY_CHANCE)
    if not all(move.step.is_real for move in found.moves):
        note(changes.ON_UNDECIDED)
    note_all(found.remarks)


def _in_brief(move: "Move") -> tuple[str | float, ...]:
    step, others = move.step, " and ".join(name for name in move.from_parties if name != move.name)
    return (
        move.name,
        step.dx,
        step.dy,
        step.distance,
        step.threshold,
        _joined(step.verdict, others and f"from {others}"),
    )


def _joined(*parts: str | None) -> str:
    return ", ".join(filter(None, parts))


def _print_move(move: "Move") -> None:
    step = move.step
    verdict = f"{move.name} moved" if step.is_real else f"Whether {move.name} moved is undecided"
    print_line(f"{verdict}: a distance of {step.distance:.3f}, against a threshold of {step.threshold:.3f}.")
    if not move.from_parties == move.to_parties == [move.name]:
        print_line(f"Voting as {', '.join(move.from_parties)}, and then as {', '.join(move.to_parties)}.")
    changes = [("x", move.from_x, move.x, step.dx, step.dx_margin), ("y", move.from_y, move.y, step.dy, step.dy_margin)]
    rows = [(*row, change, change - margin, change + margin) for *row, change, margin in changes]
    print_line()
    print_rows(["axis", "from", "to", "change", "95% low", "95% high"], rows, Format.table)
    if move.votes:
        print_line("\nThe later votes that its new position explains best, against its old one:\n")
        votes = ((vote.date, vote.case_number, choice, gain, vote.title) for choice, gain, vote in move.votes)
        print_rows(["date", "case_number", "voted", "gain", "title"], votes, Format.table)
