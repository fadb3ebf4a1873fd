"""Where parties and members stand in a period, and how well each quarter's compass fits."""

from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple, Unpack

from duckdb import DuckDBPyConnection

from parliament_assets.compass.placement import MemberPosition, Position
from parliament_assets.compass.seats import gone_parties
from parliament_assets.queries.phrases import Phrase
from parliament_assets.queries.selection import Filters, OneOrMore
from parliament_assets.queries.view import ON_MEMBERS, Basis, open_view
from parliament_assets.settings import Settings

__all__ = ["Compass", "MemberPosition", "Position", "WindowFit", "compass", "window_fit"]


class Compass(NamedTuple):
    label: str
    positions: list[Position]  # from left to right
    members: list[MemberPosition]  # likewise; empty unless asked for
    basis: Basis
    remarks: list[str]  # what a reader should know before quoting it
    old_names: tuple[str, ...] = ()  # of the parties that `positions` has under their new name too


class WindowFit(NamedTuple):
    window_id: str
    status: str
    count_contested: int | None
    count_choices: int | None
    correct: float | None
    apre: float | None
    gmp: float | None
    held_out_choices: int | None
    held_out_correct: float | None
    held_out_apre: float | None
    held_out_gmp: float | None
    disparity: float | None
    is_structural_shift: bool | None


def compass(
    db: DuckDBPyConnection,
    settings: Settings,
    window: OneOrMore = None,
    *,
    left: Sequence[str] = (),
    right: Sequence[str] = (),
    members: bool = False,
    **selection: Unpack[Filters],
) -> Compass:
    """Positions on any selection, oriented like the main compass.

    Without a `window` that is the latest quarter, or all years if more than a kind and a topic is given.
    With `left` and `right`, x runs from the first of those groups of parties to the second.
    """
    view = open_view(db, left, right, members=members)
    snapshot = view.place(settings, window, selection)
    parties = sorted(snapshot.placement.positions(view.axes, gone_parties(snapshot.votes)), key=attrgetter("x"))
    seated = sorted(snapshot.placement.member_positions(view.axes), key=lambda m: (round(m.x, 6), m.mp_name or ""))
    remarks = view.remarks + snapshot.remarks
    voted = {party for party, row in zip(snapshot.votes.parties, snapshot.votes.choices, strict=True) if row.any()}
    if not snapshot.windows[0].is_pooled and (unplaced := sorted(voted.difference(snapshot.placement.names))):
        remarks.append(Phrase("compass.unplaced", parties=", ".join(unplaced)))
    renamed = view.renamed(snapshot)
    remarks += [Phrase("compass.renamed", old=old, new=new) for old, new in renamed.items()]
    gone = [f"{one.party} ({one.last_seats})" for one in parties if one.is_gone and one.party not in renamed]
    if gone or not snapshot.is_stored:
        remarks.append(Phrase("compass.seats", day=snapshot.basis.last_day))
    if gone:
        remarks.append(Phrase("compass.gone", parties=", ".join(gone)))
    if members:
        remarks.append(ON_MEMBERS if seated else Phrase("compass.no_members", label=snapshot.basis.label))
    return Compass(snapshot.basis.label, parties, seated, snapshot.basis, remarks, tuple(renamed))


def window_fit(db: DuckDBPyConnection) -> list[WindowFit]:
    """Every built quarter: how well its compass predicts the votes, and how well it fits the quarter before."""
    query = """
        select
            window_id, windows.status, count_contested,
            seen.count_choices, seen.correct, seen.apre, seen.gmp,
            unseen.count_choices, unseen.correct, unseen.apre, unseen.gmp,
            disparity, is_unusual
        from windows
        left join window_alignments using (window_id)
        left join (from window_fit where sample = 'in_sample') as seen using (window_id)
        left join (from window_fit where sample = 'held_out') as unseen using (window_id)
        order by window_id"""
    return [WindowFit(*row) for row in db.sql(query).fetchall()]
