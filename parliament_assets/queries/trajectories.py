"""Parties and members from quarter to quarter."""

from collections.abc import Sequence
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from parliament_assets.compass.geometry.regions import Estimate, Step, region, step
from parliament_assets.compass.moves import party_steps
from parliament_assets.errors import ParliamentError
from parliament_assets.quarters import Quarter
from parliament_assets.queries.members import find_member
from parliament_assets.queries.parties import find_party
from parliament_assets.queries.view import ON_MEMBERS, open_view


class Waypoint(NamedTuple):
    """A position and the step that led to it, if any. A merged party has one per party that it came from."""

    window_id: str
    party: str
    x: float
    y: float
    x_se: float
    y_se: float
    from_window_id: str | None = None
    from_party: str | None = None
    link: str | None = None  # same, rename, merger or split; for a member, switch too
    step: Step | None = None


class Trajectory(NamedTuple):
    name: str
    waypoints: list[Waypoint]
    remarks: list[str]


def trajectory(
    db: DuckDBPyConnection, party: str | None = None, *, left: Sequence[str] = (), right: Sequence[str] = ()
) -> Trajectory:
    """One party under all its names, and before that the party that it split from. Without a party, all of them."""
    view = open_view(db, left, right)
    name = None if party is None else find_party(db, party)
    arrivals: dict[tuple[Quarter, str], list[Waypoint]] = {}
    for move in party_steps(view.chain, view.axes, view.lineage):
        arrival = _waypoint(move.quarter, move.party, move.after)._replace(
            from_window_id=str(move.from_quarter), from_party=move.from_party, link=move.link, step=move.step
        )
        arrivals.setdefault((move.quarter, move.party), []).append(arrival)
    waypoints, has_begun = [], False
    for window in view.chain:
        estimates = window.placement.estimates(view.axes)
        shown = list(estimates) if name is None else view.lineage.selves(name, estimates)
        has_begun = has_begun or bool(shown)
        if name is not None and not has_begun:
            shown = list(view.lineage.origins(name, estimates))
        for one in shown:
            waypoints += arrivals.get((window.quarter, one), [_waypoint(window.quarter, one, estimates[one])])
    if not has_begun:
        raise ParliamentError(f"{name} cast too few votes in each quarter to get a position.")
    return Trajectory(name or "All parties", waypoints, view.remarks + view.breaks())


def member_trajectory(
    db: DuckDBPyConnection, member: str, *, left: Sequence[str] = (), right: Sequence[str] = ()
) -> Trajectory:
    view = open_view(db, left, right, members=True)
    mp_id, name = find_member(db, member)
    waypoints: list[Waypoint] = []
    before = None
    for window in view.chain:
        before = before if window.is_anchored else None
        for seated in window.placement.members:
            if seated.mp_id == mp_id:
                estimate = window.placement.member_estimates(view.axes)[mp_id]
                waypoint = _waypoint(window.quarter, seated.party, estimate)
                if before:
                    last = waypoints[-1]
                    link = view.lineage.origins(seated.party, [last.party]).get(last.party, "switch")
                    waypoint = waypoint._replace(
                        from_window_id=last.window_id, from_party=last.party, link=link, step=step(before, estimate)
                    )
                waypoints.append(waypoint)
                before = estimate
    return Trajectory(name, waypoints, [*view.remarks, *view.breaks(), ON_MEMBERS])


def _waypoint(quarter: Quarter, party: str, estimate: Estimate) -> Waypoint:
    x, y = estimate.xy.tolist()
    return Waypoint(str(quarter), party, x, y, *region(estimate)[:2])
