"""Finds the days on which an actor's position changed for good: binary segmentation with a permutation test."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from parliament_assets.compass.geometry.choices import Floats, Indices, Mask
from parliament_assets.compass.geometry.daily import RIDGE, Series, solve

MIN_DAYS, MIN_VOTES = 8, 100  # on each side
BLOCK_DAYS, MIN_BLOCKS = 4, 24  # a debate's votes spread over a few sittings, so these are shuffled together
SHUFFLES = (100, 200, 700)  # in batches, since most tests fail at once
LEVELS = np.array([0.007, 0.003])  # for a step, and for a step with a return
DATE_DEVIANCE = 7.35  # the 95% point of the likelihood ratio for the date of a break (Hansen 2000)
FREE_DATE = 4.0  # about what a step gains over a drift only by choosing its day


class Break(NamedTuple):
    before: Series  # back to the break before it
    after: Series
    likeliest: int  # the first day after it by the votes alone, whichever day was expected
    earliest: int  # the last day that is surely before it
    latest: int  # the first that is surely after it
    is_gradual: bool  # a steady drift fits as well as a step


def find_breaks(series: Series, expected: Sequence[int] = ()) -> list[Break]:
    """An `expected` day makes no break. It only settles the date of one whose votes do not rule that day out."""
    edges = [0, *_segment(series, 0, len(series.days)), len(series.days)]
    likeliest = []
    for at in range(1, len(edges) - 1):  # a first cut is pulled by the breaks that were still unknown
        start, cut, stop = edges[at - 1 : at + 2]
        part = series.take(start, stop)
        edges[at] = start + _likeliest_cut(part, cut - start, expected)
        likeliest.append(int(part.days[_likeliest_cut(part, cut - start, ())]))
    return [
        _describe(series.take(start, stop), cut - start, day)
        for start, cut, stop, day in zip(edges, edges[1:], edges[2:], likeliest, strict=False)
    ]


def _segment(series: Series, start: int, stop: int) -> list[int]:
    part = series.take(start, stop)
    if not _may_cut(part).any() or not _is_significant(part):
        return []
    cut = start + _best_cut(part)
    return [*_segment(series, start, cut), cut, *_segment(series, cut, stop)]


def _may_cut(series: Series) -> Mask:
    """For each day but the first, whether enough lies before it and from it on."""
    days, votes = np.arange(1, len(series.days)), series.counts.cumsum()[:-1]
    has_days = np.minimum(days, len(series.days) - days) >= MIN_DAYS
    return np.asarray(has_days & (np.minimum(votes, series.counts.sum() - votes) >= MIN_VOTES))


def _best_cut(series: Series) -> int:
    """The day from which a second position saves the most squared error."""
    squares, residuals = series.squares.cumsum(0)[:-1], series.residuals.cumsum(0)[:-1]
    gains = (residuals * (solve(squares, residuals) + solve(series.squares.sum(0) - squares, residuals))).sum(1)
    return int(np.where(_may_cut(series), gains.round(9), -1).argmax()) + 1


def _is_significant(series: Series) -> bool:
    """Whether the days in their true order split better than nearly all shuffles of them."""
    size = min(max(len(series.days) // MIN_BLOCKS, 1), BLOCK_DAYS)
    count = len(series.days) // size
    starts = np.arange(count) * len(series.days) // count
    whitened = series.residuals @ np.linalg.cholesky(np.linalg.inv(series.squares.sum(0) + RIDGE * np.eye(2)))
    residuals = np.add.reduceat(whitened @ [1, 1j], starts)
    shares = np.add.reduceat(series.weights, starts) / series.weights.sum()
    inner = slice(MIN_DAYS // size - 1, -(MIN_DAYS // size))

    def statistics(orders: Indices) -> Floats:
        """The best single split, and Watson's statistic: how far the running sum wanders, wherever it starts."""
        weights, sums = shares[orders], residuals[orders].cumsum(1)
        before, squares = weights.cumsum(1)[:, inner], sums.real**2 + sums.imag**2
        wandering = (weights * squares).sum(1) - np.abs((weights * sums).sum(1)) ** 2
        return np.column_stack([(squares[:, inner] / (before * (1 - before) + RIDGE)).max(1), wandering])

    order, rng, as_good = np.arange(count)[None], np.random.default_rng(0), np.zeros(2)
    observed = statistics(order) * (1 - 1e-9)
    for batch in SHUFFLES:
        as_good += (statistics(rng.permuted(order.repeat(batch, 0), axis=1)) >= observed).sum(0)
        if (as_good >= LEVELS * sum(SHUFFLES)).all():
            return False
    return True


class _Profile(NamedTuple):
    """How well a move in one direction fits the days."""

    steps: Floats  # twice the log-likelihood that a step gains, for each day but the first
    drift: float  # the same for a steady drift


def _profile(series: Series, cut: int) -> _Profile:
    before, after = series.take(0, cut), series.take(cut, len(series.days))
    heading = after.xy - before.xy
    weights, along = series.squares @ heading @ heading + RIDGE, series.residuals @ heading
    passed, sums = weights.cumsum()[:-1], along.cumsum()[:-1]
    noise = ((np.concatenate([before.residuals, after.residuals]) @ heading) ** 2).sum() / weights.sum() + RIDGE
    time = series.days - np.average(series.days, weights=weights)
    steps = sums**2 * weights.sum() / (passed * (weights.sum() - passed))
    return _Profile(steps / noise, float((along @ time) ** 2 / (weights @ time**2) / noise))


def _likeliest_cut(series: Series, cut: int, expected: Sequence[int]) -> int:
    """An expected day, else the median day by likelihood: the single best day jumps between near ties."""
    steps = np.where(_may_cut(series), _profile(series, cut).steps, -np.inf)
    for first in series.days.searchsorted(expected).tolist():
        if 0 < first < len(series.days) and steps[first - 1] >= steps.max() - DATE_DEVIANCE:
            return int(first)
    chances = np.exp((steps - steps.max()) / 2).cumsum()
    return int(chances.searchsorted(chances[-1] / 2)) + 1


def _describe(series: Series, cut: int, likeliest: int) -> Break:
    steps, drift = _profile(series, cut)
    best = steps[_may_cut(series)].max()
    likely = [cut - 1, *np.flatnonzero(steps >= best - DATE_DEVIANCE)]
    earliest, latest = series.days[[min(likely), max(likely) + 1]].tolist()
    before, after = series.take(0, cut), series.take(cut, len(series.days))
    return Break(before, after, likeliest, earliest, latest, bool(drift > best - FREE_DATE))
