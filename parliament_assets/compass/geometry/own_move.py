"""Tells an actor's own move from what happened to the whole compass."""

from collections.abc import Iterable

import numpy as np

from parliament_assets.compass.geometry.choices import Floats
from parliament_assets.compass.geometry.daily import Series
from parliament_assets.compass.geometry.regions import Step, step

MIN_DAYS, MIN_OTHERS = 3, 3
STRETCH_RIDGE, ROBUST_ROUNDS, USUAL_MISS = 1.0, 10, 0.03


def is_own_move(before: Series, after: Series, others: Iterable[Series], allowance: float) -> bool:
    """Whether the step between two stretches is clear, and still is when what the others did is taken off.

    A new agenda stretches the whole compass, and one actor's move shifts the middle that the rest are seen from.
    """
    if min(len(before.days), len(after.days)) < MIN_DAYS:
        return False
    start, end = before.estimate(), after.estimate()
    taken = step(start, end)
    if not _is_clear(taken, allowance):
        return False
    pairs = ([other.between(part.days[0], part.days[-1]) for part in (before, after)] for other in others)
    paths = [
        [a.xy, b.xy] for a, b in pairs if 2 * len(a.days) >= len(before.days) and 2 * len(b.days) >= len(after.days)
    ]
    if len(paths) < MIN_OTHERS:
        return True
    own = step(start._replace(xy=_carried(start.xy, np.array(paths))), end)
    return _is_clear(own, allowance) and own.dx * taken.dx + own.dy * taken.dy > 0


def _is_clear(taken: Step, allowance: float) -> bool:
    return taken.distance > taken.threshold + allowance


def _carried(xy: Floats, paths: Floats) -> Floats:
    """Where the linear map that most others followed takes that point. One that went its own way counts little."""
    design = np.column_stack([np.ones(len(paths)), paths[:, 0] - xy])
    shifts, ridge = paths[:, 1] - paths[:, 0], np.diag([0, STRETCH_RIDGE, STRETCH_RIDGE])
    misses = shifts - np.median(shifts, axis=0)
    for _ in range(ROBUST_ROUNDS):
        weights = 1 / (1 + (misses**2).sum(1) / USUAL_MISS**2)
        weighted = design.T * weights / weights.mean()
        fit = np.linalg.solve(weighted @ design + ridge, weighted @ shifts)
        misses = shifts - design @ fit
    return np.asarray(xy + fit[0])
