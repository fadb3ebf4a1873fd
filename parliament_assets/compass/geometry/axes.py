"""The two directions in the aligned space along which the compass is drawn."""

from typing import NamedTuple

import numpy as np

from parliament_assets.compass.geometry.choices import Floats
from parliament_assets.compass.geometry.svd import NEGLIGIBLE


class Axes(NamedTuple):
    directions: Floats  # dimensions x 2
    origin: Floats
    explained_variance: Floats

    def project(self, vectors: Floats) -> Floats:
        return vectors @ self.directions - self.origin


def principal_direction(vectors: Floats, weights: Floats, leanings: Floats, covariance: Floats | None = None) -> Floats:
    """The unit vector along which that covariance is largest, or else that of the vectors themselves.

    `leanings` has -1 or 1 for the end at which a vector is expected, else 0. It fixes only the sign.
    """
    centred = vectors - np.average(vectors, axis=0, weights=weights)
    if covariance is None or covariance.trace() < NEGLIGIBLE:  # as when all votes split the chamber alike
        covariance = (centred.T * weights) @ centred
    direction = np.linalg.eigh(covariance).eigenvectors[:, -1]
    scores = centred @ direction
    # Without leanings the furthest is positive. Rounded, so that a tie does not hang on the last bit.
    sign = (weights * leanings) @ scores or scores[np.abs(scores).round(6).argmax()]
    return np.asarray(-direction if sign < 0 else direction)


def axes_along(x: Floats, vectors: Floats, weights: Floats, leanings: Floats) -> Axes:
    """That direction, and the principal one at right angles to it. `leanings` fixes the sign of the second."""
    middle = np.average(vectors, axis=0, weights=weights)
    centred, x = vectors - middle, x / np.linalg.norm(x)
    rest, total = centred - np.outer(centred @ x, x), weights @ (centred**2).sum(1)
    is_line = weights @ (rest**2).sum(1) <= 1e-10 * total  # as with two parties
    y = np.zeros_like(x) if is_line else principal_direction(rest, weights, leanings)
    directions = np.column_stack([x, y]).astype(np.float32).astype(np.float64)  # as they are stored
    return Axes(directions, middle @ directions, weights @ (centred @ directions) ** 2 / total)
