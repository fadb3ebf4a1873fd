"""Whether a party or member moved between two periods, and the votes behind it."""

from collections.abc import Sequence
from typing import NamedTuple, Unpack

import numpy as np
from duckdb import DuckDBPyConnection

from parliament_assets.compass.geometry.axes import Axes
from parliament_assets.compass.geometry.choices import Choices
from parliament_assets.compass.geometry.regions import Estimate, Step, blend, step
from parliament_assets.compass.predictions import Predictions, predict, votes_behind
from parliament_assets.errors import ParliamentError
from parliament_assets.queries.cited import CitedVote, cite
from parliament_assets.queries.members import find_member
from parliament_assets.queries.parties import find_party
from parliament_assets.queries.selection import Selection, select
from parliament_assets.queries.view import ON_MEMBERS, Basis, Snapshot, open_view
from parliament_assets.settings import Settings


class TellingVote(NamedTuple):
    """A vote of the later period that the new position explains and the old one does not."""

    choice: str  # voor or tegen
    gain: float  # how much likelier that choice is from the new position
    vote: CitedVote


class Move(NamedTuple):
    name: str
    from_parties: list[str]  # the names under which it voted
    to_parties: list[str]
    from_x: float
    from_y: float
    x: float
    y: float
    step: Step
    votes: list[TellingVote]  # only for a real move


class Moves(NamedTuple):
    before: Basis
    after: Basis
    moves: list[Move]  # the longest first
    remarks: list[str]


class Stand(NamedTuple):
    parties: list[str]
    estimate: Estimate


def moves(
    db: DuckDBPyConnection,
    settings: Settings,
    before: str | int,
    after: str | int,
    *,
    party: str | None = None,
    member: str | None = None,
    left: Sequence[str] = (),
    right: Sequence[str] = (),
    **selection: Unpack[Selection],
) -> Moves:
    """The move of one party or one member, else of every party that has a position in both periods."""
    if party is not None and member is not None:
        raise ParliamentError("Name a party or a member, not both.")
    view = open_view(db, left, right, members=member is not None)
    selected = select(db, **selection)
    start, end = (view.place(settings, period, {"within": selected}) for period in (before, after))
    predictions = predict(end.placement, view.axes, end.votes)
    remarks = view.remarks + start.remarks + end.remarks
    spanned = [window.quarter for window in start.windows + end.windows]
    if breaks := view.breaks(min(spanned), max(spanned)):
        raise ParliamentError(breaks[0])
    if start.basis.first_day <= end.basis.last_day and end.basis.first_day <= start.basis.last_day:
        remarks.append("The two periods share votes, which makes a move look smaller and less certain than it is.")
    found = []
    if member is not None:
        mp_id, name = find_member(db, member)
        old, new = (_require(name, member_stand(mp_id, s, view.axes), s) for s in (start, end))
        found.append(_move(db, name, old, new, predictions, _member_choices(db, mp_id, predictions)))
        remarks.append(ON_MEMBERS)
    else:
        lineage, placed = view.lineage, end.placement.names
        latest = [name for name in placed if lineage.track(name) == name or lineage.track(name) not in placed]
        for name in latest if party is None else [find_party(db, party)]:
            origins = lineage.selves(name, start.placement.names) or list(lineage.origins(name, start.placement.names))
            if origins or party is not None:
                old = _require(name, party_stand(origins, start, view.axes), start)
                new = _require(name, party_stand(lineage.selves(name, placed), end, view.axes), end)
                choices = np.sign(sum(predictions.votes.meant_by(one) for one in new.parties))
                found.append(_move(db, name, old, new, predictions, choices))
    return Moves(start.basis, end.basis, sorted(found, key=lambda move: -move.step.distance), remarks)


def party_stand(parties: list[str], snapshot: Snapshot, axes: Axes) -> Stand | None:
    """Of a party that voted under several names, the mean by seats and votes."""
    if not parties:
        return None
    estimates = snapshot.placement.estimates(axes)
    weights = {one.party: (one.seats or 1) * one.count_votes for one in snapshot.placement.parties}
    return Stand(parties, blend([estimates[name] for name in parties], [weights[name] for name in parties]))


def member_stand(mp_id: str, snapshot: Snapshot, axes: Axes) -> Stand | None:
    parties = [member.party for member in snapshot.placement.members if member.mp_id == mp_id]
    return Stand(parties, snapshot.placement.member_estimates(axes)[mp_id]) if parties else None


def _require(name: str, stand: Stand | None, snapshot: Snapshot) -> Stand:
    if stand is None:
        raise ParliamentError(f"{name} has no position in {snapshot.basis.label}: no seat then, or too few votes.")
    return stand


def _member_choices(db: DuckDBPyConnection, mp_id: str, predictions: Predictions) -> Choices:
    query = "select motion_id, if(vote = 'voor', 1, -1) from mp_votes where mp_id = $1 and vote != 'afwezig'"
    cast = dict(db.execute(query, [mp_id]).fetchall())
    return np.array([cast.get(motion_id, 0) for motion_id in predictions.votes.motion_ids], dtype=np.int8)


def _move(
    db: DuckDBPyConnection, name: str, old: Stand, new: Stand, predictions: Predictions, choices: Choices
) -> Move:
    taken, votes = step(old.estimate, new.estimate), []
    if taken.is_real:
        gains = votes_behind(predictions.votes, predictions.lines, choices, old.estimate.xy, new.estimate.xy)
        cited, voted_for = cite(db, list(gains)), set(predictions.votes.motion_ids[choices > 0])
        votes = [TellingVote("voor" if one in voted_for else "tegen", gain, cited[one]) for one, gain in gains.items()]
    (from_x, from_y), (x, y) = old.estimate.xy.tolist(), new.estimate.xy.tolist()
    return Move(name, old.parties, new.parties, from_x, from_y, x, y, taken, votes)
