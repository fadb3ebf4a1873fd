"""What the questions about positions share: the stored chain, the axes to see it along, and periods placed in it."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple

import numpy as np
from duckdb import DuckDBPyConnection

from parliament_assets.compass.fitting import TooThin, check_attendance, fit_votes
from parliament_assets.compass.geometry.axes import Axes
from parliament_assets.compass.geometry.procrustes import MIN_ANCHORS, Alignment, align
from parliament_assets.compass.geometry.resampling import MIN_DAYS
from parliament_assets.compass.lineage import Lineage, read_lineage
from parliament_assets.compass.members import Roll, read_roll
from parliament_assets.compass.placement import Placement
from parliament_assets.compass.stored import Window, find_axes, read_axes, read_chain
from parliament_assets.compass.threads import one_thread
from parliament_assets.compass.votes import Scope, Votes, read_votes
from parliament_assets.errors import ParliamentError
from parliament_assets.quarters import Quarter
from parliament_assets.queries.parties import find_party
from parliament_assets.queries.periods import parse_period
from parliament_assets.queries.phrases import Phrase
from parliament_assets.queries.selection import Filters, OneOrMore, Selection, select
from parliament_assets.queries.within import Selected
from parliament_assets.settings import Settings

ON_MEMBERS = Phrase("compass.members")


class NoCompass(ParliamentError):
    """The selected votes cannot carry one."""


class Basis(NamedTuple):
    """The votes that a period's positions rest on."""

    label: str
    first_day: date
    last_day: date
    count_contested: int
    count_days: int
    count_votes: int = 0  # that were selected; a thin quarter is fitted on more


class Snapshot(NamedTuple):
    basis: Basis
    placement: Placement
    votes: Votes
    scope: Scope
    windows: list[Window]  # of the chain, that it is oriented on
    remarks: list[str]

    @property
    def is_stored(self) -> bool:
        return self.placement is self.windows[0].placement


class View(NamedTuple):
    db: DuckDBPyConnection
    chain: list[Window]
    axes: Axes
    lineage: Lineage
    remarks: list[str]
    has_members: bool

    @one_thread()
    def place(self, settings: Settings, window: OneOrMore, selection: Filters) -> Snapshot:
        """A plain quarter is as stored. Anything else is fitted now."""
        selected, has_default_period = self._select(window, selection)
        label, scope = selected.label or Phrase("all_years"), selected.scope
        windows, votes = self._windows(scope.first_day, scope.last_day), None
        if scope.motion_ids:  # they may all be from a part of the period
            votes = read_votes(self.db, scope)
            windows = self._windows(votes.days[0].item(), votes.days[-1].item()) if len(votes.days) else windows
        if not windows:
            raise NoCompass(f"There is no compass for {label}: {self._why_not(label)}.")
        remarks = [*selected.remarks, *self.breaks(windows[0].quarter, windows[-1].quarter)]
        if scope == Scope(windows[0].quarter.first_day, windows[0].quarter.last_day):
            placement, scope = windows[0].placement, Scope(*windows[0].fitted_days)
            votes = read_votes(self.db, scope)
            if windows[0].is_pooled:
                remarks.append(Phrase("compass.pooled", label=label))
        else:
            votes = votes or read_votes(self.db, scope)
            roll = read_roll(self.db, scope) if self.has_members else Roll([], [])
            try:
                check_attendance(votes, settings)
                as_stored = settings.model_copy(update={"dimensions": len(self.axes.directions)})
                placement = fit_votes(votes, self.lineage, as_stored).place(votes, roll)
                placement = placement.aligned(_orientation(placement, windows))
            except TooThin as problem:
                remedy = f"Name a longer period, such as {self.chain[0].quarter}.. for all years"
                raise NoCompass(
                    f"There is no compass for {selected}: {problem}. The selection is too thin. "
                    f"{remedy if has_default_period else 'Widen it, or list its votes with `parliament votes`'}."
                ) from None
        days = votes.of(placement.names).contested().days
        basis = Basis(
            label, votes.days[0].item(), votes.days[-1].item(), len(days), len(np.unique(days)), selected.count_votes
        )
        if basis.count_days < MIN_DAYS:
            remarks.append(Phrase("compass.few_days", label=label, count=MIN_DAYS))
        return Snapshot(basis, placement, votes, scope, windows, remarks)

    def breaks(self, first: Quarter | None = None, last: Quarter | None = None) -> list[str]:
        """A remark for each break in the chain, between those quarters or anywhere."""
        first, last = first or self.chain[0].quarter, last or self.chain[-1].quarter
        return [
            Phrase("compass.break", quarter=Phrase("period", period=str(window.quarter)))
            for window in self.chain
            if first < window.quarter <= last and not window.is_anchored
        ]

    def renamed(self, snapshot: Snapshot) -> dict[str, str]:
        """From old name to new, for the parties that have a position under both."""
        renamed: dict[str, str] = {}
        for kind, old, new, _ in self.lineage.links:
            if kind == "rename" and {old, new} <= set(snapshot.placement.names):
                renamed[old] = new
                renamed.pop(new, None)
        return renamed

    def _select(self, window: OneOrMore, selection: Filters) -> tuple[Selected, bool]:
        """Also whether it is of the latest quarter for want of a period, as it is with at most a kind and a topic."""
        given = {name for name, value in selection.items() if value is not None}
        has_default_period = window is None and given <= {"kind", "topic"}
        window = str(self.chain[-1].quarter) if has_default_period else window
        if isinstance(window, str | int):
            period = parse_period(self.db, window)
            if not self._windows(period.first_day, period.last_day):
                raise NoCompass(f"There is no compass for {period.label}: {self._why_not(period.label)}.")
        narrowed: Selection = {**selection, "window": window}
        return select(self.db, **narrowed), has_default_period

    def _windows(self, first_day: date, last_day: date) -> list[Window]:
        return [one for one in self.chain if one.quarter.first_day <= last_day and first_day <= one.quarter.last_day]

    def _why_not(self, label: str) -> str:
        query = "select 'it was skipped, as ' || reason from windows where window_id = $1 and status = 'skipped'"
        skipped = self.db.execute(query, [label]).fetchall()
        covered = f"The compass runs from {self.chain[0].quarter} to {self.chain[-1].quarter}"
        return f"{skipped[0][0] if skipped else 'none of its quarters has one'}. {covered}"


def open_view(db: DuckDBPyConnection, left: Sequence[str], right: Sequence[str], *, members: bool = False) -> View:
    chain = read_chain(db, members=members)
    if not chain:
        raise ParliamentError("No quarter has a compass yet. Run `parliament build`, on quarters with contested votes.")
    left, right = _bloc(db, left), _bloc(db, right)
    if bool(left) != bool(right):
        raise ParliamentError("An axis needs parties at both ends, as in --left SP --right VVD.")
    if both := [party for party in left if party in right]:
        raise ParliamentError(f"{both[0]} cannot anchor both ends of the axis.")
    remarks: list[str] = [Phrase("compass.own_axis", left=", ".join(left), right=", ".join(right))] if left else []
    if len(left) == len(right) == 1:
        remarks.append(Phrase("compass.pair_axis"))
    axes = (None if left else read_axes(db)) or find_axes(db, chain, left, right)
    return View(db, chain, axes, read_lineage(db), remarks, members)


def _bloc(db: DuckDBPyConnection, names: Iterable[str]) -> list[str]:
    """Each name may be several, with commas between them."""
    parts = (part.strip() for name in ([names] if isinstance(names, str) else names) for part in name.split(","))
    return list(dict.fromkeys(find_party(db, part) for part in parts if part))


def _orientation(placement: Placement, windows: list[Window]) -> Alignment:
    """Onto each party's mean place in those windows, weighted by its votes there."""
    names = np.array([name for window in windows for name in window.placement.names])
    weights = np.array([party.count_votes for window in windows for party in window.placement.parties])
    vectors = np.concatenate([window.placement.vectors for window in windows])
    is_anchor = np.isin(placement.names, names)
    if is_anchor.sum() < MIN_ANCHORS:
        raise TooThin("too few of its parties are on the main compass to orient it")
    shares = (np.array(placement.names)[is_anchor, None] == names) * weights
    return align(placement.vectors[is_anchor], shares @ vectors / shares.sum(1, keepdims=True))
