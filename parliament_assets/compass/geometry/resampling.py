"""How much each actor's point depends on which sitting days happened to fall in the window.

Votes of one day share their subjects, so the day is the unit: each is left out in turn (the cluster jackknife).
"""

from typing import NamedTuple

import numpy as np

from parliament_assets.compass.geometry.choices import Choices, Floats, Indices
from parliament_assets.compass.geometry.svd import FILL_RANK, NEGLIGIBLE, Space

MIN_DAYS = 3
MAX_VOTE_GROUPS = 50
FEW = 3.0  # degrees of freedom


class Spread(NamedTuple):
    covariances: Floats  # actors x dimensions x dimensions
    freedom: float  # degrees of freedom behind them
    unit: str  # what was resampled: days, or votes when there are too few days


def resample(space: Space, choices: Choices, days: Indices) -> Spread:
    """`days` numbers the sitting day of each of the space's votes, of which there are at least two."""
    _, groups = np.unique(days, return_inverse=True)
    unit = "days" if groups.max() + 1 >= MIN_DAYS else "votes"
    if unit == "votes":
        groups = np.arange(len(days)) % MAX_VOTE_GROUPS
    sizes = np.bincount(groups)
    members = np.split(np.argsort(groups, kind="stable"), np.cumsum(sizes)[:-1])
    grams = np.array([space.centred[:, votes] @ space.centred[:, votes].T for votes in members])
    without = (grams.sum(0) - grams) / (len(days) - sizes)[:, None, None]
    shifts = (_nearest_points(without, space.points) - space.points).transpose(1, 2, 0)
    covariances = shifts @ shifts.mT * (len(sizes) - 1) / len(sizes)
    rank = min(FILL_RANK, space.points.shape[1])
    covariances[:, :rank, :rank] += _gap_covariances(space, choices, members, rank)
    if unit == "votes":  # they miss what differs between days, so the region is widened as for few days
        return Spread(covariances, FEW, unit)
    effective_days = sizes.sum() ** 2 / (sizes**2).sum()
    # Where one long day dwarfs the others, leaving it out already gives a wide spread: no need to widen that twice.
    return Spread(covariances, max(float(effective_days) - 1, min(FEW, len(sizes) - 1.0)), unit)


def _nearest_points(grams: Floats, points: Floats) -> Floats:
    """For each Gram matrix G its points, turned onto the given P. SVD and Procrustes in one: G P (P' G P)^-1/2."""
    pulled = grams @ points
    values, vectors = np.linalg.eigh(points.T @ pulled)
    roots = np.where(values > NEGLIGIBLE * values[:, -1:], values, np.inf) ** -0.5
    return np.asarray(pulled @ (vectors * roots[:, None, :]) @ vectors.mT)


def _gap_covariances(space: Space, choices: Choices, groups: list[Indices], rank: int) -> Floats:
    """Resampling takes the filled gaps as known. This adds the error of the regression that filled them."""
    cast = choices != 0
    factors = space.loadings[:, :rank] * np.sqrt(choices.shape[1])  # orthonormal columns
    residuals = (space.centred - space.centred @ factors @ factors.T) * cast
    noise = (residuals**2).sum(1) / np.maximum(cast.sum(1) - rank, 1) / choices.shape[1]
    # The errors of one day lean the same way. How much is measured over all actors, as one may have few days.
    by_group = sum(((residuals[:, votes] @ factors[votes]) ** 2).sum() for votes in groups)
    noise *= max(1, by_group / ((residuals**2 @ factors**2).sum() or 1))
    seen = (cast @ (factors[:, :, None] * factors[:, None, :]).reshape(-1, rank**2)).reshape(-1, rank, rank)
    shares, directions = np.linalg.eigh(seen)
    shares = shares.clip(1 / choices.shape[1], 1)
    return np.asarray(noise[:, None, None] * (directions * (1 / shares - shares)[:, None, :]) @ directions.mT)
