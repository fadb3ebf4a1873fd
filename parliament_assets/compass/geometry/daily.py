"""Where an actor stood on each sitting day, and over any stretch of days."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from parliament_assets.compass.geometry.choices import Choices, Floats, Indices, Mask
from parliament_assets.compass.geometry.regions import Estimate
from parliament_assets.compass.geometry.resampling import FEW

LONG_DAY = 100  # votes. They share their subjects, so a day of this many counts for half as many
RIDGE = 1e-9
SLOPE_RIDGE = 0.01  # or a vote that only a few neighbours cast would outweigh a whole day


class Series(NamedTuple):
    """Per sitting day, the normal equations for an actor's x and y. They add up over days."""

    days: Indices  # in order
    counts: Indices  # of its contested votes
    squares: Floats  # days x 2 x 2
    products: Floats  # days x 2

    def take(self, start: int, stop: int) -> "Series":
        return Series(
            self.days[start:stop], self.counts[start:stop], self.squares[start:stop], self.products[start:stop]
        )

    def between(self, first_day: int, last_day: int) -> "Series":
        return self.take(int(self.days.searchsorted(first_day)), int(self.days.searchsorted(last_day, side="right")))

    @property
    def weights(self) -> Floats:
        return np.asarray(self.squares[:, 0, 0] + self.squares[:, 1, 1] + RIDGE)

    @property
    def xy(self) -> Floats:
        return solve(self.squares.sum(0), self.products.sum(0))

    @property
    def residuals(self) -> Floats:
        return np.asarray(self.products - self.squares @ self.xy)

    def xy_around(self, day: int, reach: int) -> Floats:
        """A day counts for less the further it is from that one, and hardly at all beyond `reach`."""
        nearness = np.maximum(1 - np.abs(self.days - day) / reach, 1e-3)
        return solve((nearness @ self.squares.reshape(-1, 4)).reshape(2, 2), nearness @ self.products)

    def estimate(self) -> Estimate:
        """Each day is left out in turn, as for a quarter. It takes two days."""
        xy, weights, count = self.xy, self.weights, len(self.days)
        shifts = solve(self.squares.sum(0) - self.squares, self.products.sum(0) - self.products) - xy
        effective_days = weights.sum() ** 2 / (weights**2).sum()
        return Estimate(xy, shifts.T @ shifts * (count - 1) / count, max(float(effective_days) - 1, FEW))


def solve(squares: Floats, products: Floats) -> Floats:
    return np.asarray(np.linalg.solve(squares + RIDGE * np.eye(2), products[..., None])[..., 0])


def combine(parts: Sequence[Series]) -> Series:
    """One series of several, which may share days."""
    days, *values = map(np.concatenate, zip(*parts, strict=True))
    order = np.argsort(days, kind="stable")
    distinct, starts = np.unique(days[order], return_index=True)
    return Series(distinct, *(np.add.reduceat(value[order], starts) for value in values))


def daily_series(xy: Floats, choices: Choices, days: Indices, is_guide: Mask | None = None) -> list[Series]:
    """A series per actor, from given positions and contested votes in order of day.

    Each vote is regressed on the positions (of the guides, if given), and then each actor's votes of a day on the
    slopes of those votes.
    """
    cast, design = np.abs(choices).astype(np.float64), np.column_stack([np.ones(len(xy)), xy])
    if is_guide is not None:
        design *= is_guide[:, None]
    is_new = np.append(True, (cast[:, 1:] != cast[:, :-1]).any(0))  # who takes part changes seldom
    normal = (cast[:, is_new].T @ (design[:, :, None] * design[:, None, :]).reshape(-1, 9)).reshape(-1, 3, 3)
    inverses = np.linalg.inv(normal + np.diag([RIDGE, SLOPE_RIDGE, SLOPE_RIDGE]))[is_new.cumsum() - 1]
    lines = np.einsum("jab,jb->ja", inverses, choices.T @ design)
    slopes, centred = lines[:, 1:], (choices - lines[:, 0]) * cast
    outer = (slopes[:, :, None] * slopes[:, None, :]).reshape(-1, 4)
    distinct, starts, sizes = np.unique(days, return_index=True, return_counts=True)
    spans = [slice(start, start + size) for start, size in zip(starts, sizes, strict=True)]
    damping = 1 / (1 + sizes[:, None, None] / LONG_DAY)
    squares = np.array([cast[:, span] @ outer[span] for span in spans]) * damping
    products = np.array([centred[:, span] @ slopes[span] for span in spans]) * damping
    counts = np.add.reduceat(cast, starts, axis=1).astype(np.intp)
    return [
        Series(distinct[own > 0], own[own > 0], squares[own > 0, actor].reshape(-1, 2, 2), products[own > 0, actor])
        for actor, own in enumerate(counts)
    ]
