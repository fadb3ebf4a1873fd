"""A point on the compass with its uncertainty: its region, and whether it differs from another."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from parliament_assets.compass.geometry.choices import Floats

REGION_LEVEL, MOVE_LEVEL = 0.90, 0.95
ROUNDING = 1e-10  # a variance: stored vectors are float32, so a move within their rounding is none


class Estimate(NamedTuple):
    xy: Floats
    covariance: Floats
    freedom: float


class Region(NamedTuple):
    x_se: float
    y_se: float
    major: float
    minor: float
    angle: float


class Step(NamedTuple):
    dx: float
    dy: float
    dx_margin: float  # the two margins hold together, at MOVE_LEVEL
    dy_margin: float
    distance: float
    threshold: float
    is_real: bool

    @property
    def verdict(self) -> str:
        """A step within the noise may still be a move, so the opposite of moved is undecided."""
        return "moved" if self.is_real else "undecided"


def radius(level: float, freedom: float) -> float:
    """In standard errors: the root of Hotelling's T-squared, whose quantile has a closed form in two dimensions."""
    return math.sqrt(freedom * ((1 - level) ** (-2 / (freedom - 1)) - 1))


def region(estimate: Estimate) -> Region:
    (xx, xy), (_, yy) = estimate.covariance.tolist()
    middle, offset = (xx + yy) / 2, math.hypot((xx - yy) / 2, xy)
    x_se, y_se, major, minor = (math.sqrt(max(value, 0)) for value in (xx, yy, middle + offset, middle - offset))
    reach = radius(REGION_LEVEL, estimate.freedom)
    return Region(x_se, y_se, reach * major, reach * minor, math.atan2(2 * xy, xx - yy) / 2)


def step(before: Estimate, after: Estimate) -> Step:
    """The move between two independent estimates. It is real when its region does not hold zero."""
    shift = after.xy - before.xy
    covariance = before.covariance + after.covariance + ROUNDING * np.eye(2)
    sizes = np.array([before.covariance.trace(), after.covariance.trace()]) + ROUNDING
    freedom = sizes.sum() ** 2 / (sizes**2 / [before.freedom, after.freedom]).sum()  # Welch-Satterthwaite
    reach = radius(MOVE_LEVEL, freedom)
    distance = math.hypot(*shift)
    heading = shift / distance if distance else np.array([1.0, 0.0])
    threshold = reach / math.sqrt(heading @ np.linalg.solve(covariance, heading))
    (dx, dy), (dx_margin, dy_margin) = shift.tolist(), (reach * np.sqrt(covariance.diagonal())).tolist()
    return Step(dx, dy, dx_margin, dy_margin, distance, threshold, distance > threshold)


def blend(estimates: Sequence[Estimate], weights: Sequence[float]) -> Estimate:
    """The weighted mean of points of one period. They share their days, so their errors are not taken to cancel."""
    xy = np.average([estimate.xy for estimate in estimates], axis=0, weights=weights)
    covariance = np.average([estimate.covariance for estimate in estimates], axis=0, weights=weights)
    return Estimate(xy, covariance, estimates[0].freedom)
