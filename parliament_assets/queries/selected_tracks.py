"""Parties or a member from period to period, on the votes of a selection."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Unpack

from duckdb import DuckDBPyConnection

from parliament_assets.compass.geometry.regions import region, step
from parliament_assets.errors import ParliamentError
from parliament_assets.queries.members import find_member
from parliament_assets.queries.moves import Stand, member_stand, party_stand
from parliament_assets.queries.parties import find_party
from parliament_assets.queries.selection import Selection, select
from parliament_assets.queries.trajectories import Trajectory, Waypoint
from parliament_assets.queries.view import ON_MEMBERS, NoCompass, Snapshot, View, open_view
from parliament_assets.queries.within import Selected, select_within
from parliament_assets.settings import Settings


def selected_trajectory(
    db: DuckDBPyConnection,
    settings: Settings,
    party: str | None = None,
    *,
    member: str | None = None,
    left: Sequence[str] = (),
    right: Sequence[str] = (),
    **selection: Unpack[Selection],
) -> Trajectory:
    """Quarter by quarter if only a period is selected. Else year by year, since a quarter would have too few votes."""
    if party is not None and member is not None:
        raise ParliamentError("Name a party or a member, not both.")
    view, selected = open_view(db, left, right, members=member is not None), select(db, **selection)
    mp_id, name = find_member(db, member) if member is not None else (None, party and find_party(db, party))
    snapshots, remarks = _snapshots(view, settings, selected)
    waypoints: list[Waypoint] = []
    before: tuple[str, Snapshot] | None = None
    for period, snapshot in snapshots.items():
        if before and (breaks := view.breaks(before[1].windows[0].quarter, snapshot.windows[-1].quarter)):
            before, remarks = None, remarks + breaks
        for stand in _stands(view, snapshot, mp_id, name):
            x, y = stand.estimate.xy.tolist()
            waypoint = Waypoint(period, ", ".join(stand.parties), x, y, *region(stand.estimate)[:2])
            waypoints.append(_with_step(view, waypoint, stand, *before, mp_id) if before else waypoint)
        before = period, snapshot
    if not waypoints:
        raise ParliamentError(f"{name} has no position on {selected}: no seat then, or too few votes.")
    return Trajectory(name or "All parties", waypoints, view.remarks + remarks + [ON_MEMBERS] * bool(mp_id))


def _snapshots(view: View, settings: Settings, selected: Selected) -> tuple[dict[str, Snapshot], list[str]]:
    """By period, and remarks on them."""
    period = "window_id" if selected.scope.motion_ids is None else "year(date)::varchar"
    counts = dict(select_within(view.db, selected, f"select {period}, count(*) from motions group by 1 order by 1"))
    snapshots = {}
    for label in counts:
        with suppress(NoCompass):
            snapshots[label] = view.place(settings, label, {"within": selected})
    if not snapshots:
        raise ParliamentError(
            f"The selection is too thin to follow over time: {selected}. No single period has a compass. "
            "Widen it, or compare two longer periods with --from and --to."
        )
    remarks = [
        remark for snapshot in snapshots.values() for remark in snapshot.remarks if remark not in selected.remarks
    ]
    for lead, has_compass in (("Votes in each period", True), ("Too thin for a compass, and left out", False)):
        if listed := [f"{label} ({count:,})" for label, count in counts.items() if (label in snapshots) == has_compass]:
            remarks.append(f"{lead}: {', '.join(listed)}.")
    if selected.scope.motion_ids is not None:
        remarks.append("On a selection, a move can also mean that other questions came to a vote.")
    return snapshots, remarks


def _stands(view: View, snapshot: Snapshot, mp_id: str | None, party: str | None) -> list[Stand]:
    """Of the member, else of the party under all its names, else of each party."""
    if mp_id:
        return list(filter(None, [member_stand(mp_id, snapshot, view.axes)]))
    names = [name for name in snapshot.placement.names if name not in view.renamed(snapshot)]
    wanted = view.lineage.selves(party, names) if party else names
    return [stand for name in wanted if (stand := party_stand([name], snapshot, view.axes))]


def _with_step(
    view: View, waypoint: Waypoint, stand: Stand, period: str, before: Snapshot, mp_id: str | None
) -> Waypoint:
    origins = view.lineage.origins(stand.parties[0], before.placement.names)
    old = member_stand(mp_id, before, view.axes) if mp_id else party_stand(list(origins), before, view.axes)
    if not old:
        return waypoint
    link, taken = origins.get(old.parties[0], "switch"), step(old.estimate, stand.estimate)
    return waypoint._replace(from_window_id=period, from_party=" and ".join(old.parties), link=link, step=taken)
