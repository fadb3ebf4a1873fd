"""The `drift` command: who moved, by how much, and whether that is more than noise."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from parliament_assets.cli.options import DataDir, Demo, Format, FormatOption, open_warehouse
from parliament_assets.cli.output import note, note_all, print_line, print_rows
from parliament_assets.cli.positions import Kind, Left, Right, Topic, describe
from parliament_assets.errors import ParliamentError

if TYPE_CHECKING:
    from parliament_assets.queries.moves import Move, Moves
    from parliament_assets.queries.trajectories import Trajectory

BY_CHANCE = "A move is real when its distance exceeds the threshold. Noise alone does that about once in twenty."


def drift(
    party: Annotated[str | None, typer.Argument(help="Follow this party.", show_default="all parties")] = None,
    member: Annotated[str | None, typer.Option(help="Follow this member instead: a name or an id.")] = None,
    before: Annotated[str | None, typer.Option("--from", help="Compare this period (as in `compass`)...")] = None,
    after: Annotated[str | None, typer.Option("--to", help="...with this one, and list the votes behind it.")] = None,
    kind: Kind = None,
    topic: Topic = None,
    left: Left = None,
    right: Right = None,
    format: FormatOption = Format.table,
    data_dir: DataDir = None,
    demo: Demo = False,
) -> None:
    """How a party or member moved: quarter by quarter, or between two periods. On its own, lists all real moves."""
    from parliament_assets.queries.moves import moves
    from parliament_assets.queries.trajectories import member_trajectory, trajectory

    if (before is None) != (after is None):
        raise ParliamentError("Give both --from and --to, as in `parliament drift PVV --from 2024 --to 2025`.")
    if before is None and (kind is not None or topic is not None):
        raise ParliamentError("--kind and --topic need two periods to compare: add --from and --to.")
    if party is not None and member is not None:
        raise ParliamentError("Name a party or a member, not both.")
    anchors: dict[str, Any] = {"left": left or (), "right": right or ()}
    with open_warehouse(data_dir, demo) as (db, settings):
        if before is not None and after is not None:
            found = moves(db, settings, before, after, party=party, member=member, kind=kind, topic=topic, **anchors)
            _print_moves(found, format)
        elif member is not None:
            _print_trajectory(member_trajectory(db, member, **anchors), format)
        elif party is not None:
            _print_trajectory(trajectory(db, party, **anchors), format)
        else:
            everyone = trajectory(db, **anchors)
            steps = [waypoint for waypoint in everyone.waypoints if waypoint.step]
            real = [waypoint for waypoint in steps if waypoint.step and waypoint.step.is_real]
            title = f"{len(real)} real moves in {len(steps)} steps from one quarter to the next"
            _print_trajectory(everyone._replace(name=title, waypoints=real), format)


def _print_trajectory(found: "Trajectory", format: Format) -> None:
    from parliament_assets.compass.geometry.regions import Step
    from parliament_assets.queries.trajectories import Waypoint

    no_step = dict.fromkeys(Step._fields)
    rows = [point._asdict() | (point.step._asdict() if point.step else no_step) for point in found.waypoints]
    columns = [*Waypoint._fields[:-1], *Step._fields]
    if format == Format.table:
        columns = ["window_id", "party", "x", "y", "distance", "threshold", "move"]
        for row in rows:
            origin = f"from {row['from_party']} ({row['link']})" if row["link"] not in (None, "same") else None
            row["move"] = _verdict(row["is_real"], origin)
    print_rows(columns, ([row[name] for name in columns] for row in rows), format, found.name)
    note_all([*found.remarks, BY_CHANCE])


def _print_moves(found: "Moves", format: Format) -> None:
    from parliament_assets.compass.geometry.regions import Step
    from parliament_assets.queries.moves import Move

    if format != Format.table:
        columns = [*Move._fields[:-2], *Step._fields, "votes"]
        print_rows(columns, ((*move[:-2], *move.step, move.votes) for move in found.moves), format)
    else:
        print_line(f"From {describe(found.before)}\nTo   {describe(found.after)}\n")
        if len(found.moves) == 1:
            _print_move(found.moves[0])
        else:
            print_rows(["party", "dx", "dy", "distance", "threshold", "move"], map(_in_brief, found.moves), format)
            note(BY_CHANCE)
    note_all(found.remarks)


def _in_brief(move: "Move") -> tuple[str | float, ...]:
    step, others = move.step, " and ".join(name for name in move.from_parties if name != move.name)
    return (
        move.name,
        step.dx,
        step.dy,
        step.distance,
        step.threshold,
        _verdict(step.is_real, others and f"from {others}"),
    )


def _verdict(is_real: bool | None, origin: str | None) -> str:
    return ", ".join(filter(None, ["real" if is_real else None, origin]))


def _print_move(move: "Move") -> None:
    step = move.step
    verdict = "moved" if step.is_real else "did not move more than noise explains"
    print_line(
        f"{move.name} {verdict}: a distance of {step.distance:.3f}, against a threshold of {step.threshold:.3f}."
    )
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
