"""The two directions in the aligned space along which the compass is drawn."""

from typing import NamedTuple

import numpy as np

from parliament_assets.compass.geometry.choices import Floats
from parliament_assets.compass.geometry.svd import principal_points


class Axes(NamedTuple):
    directions: Floats  # dimensions x 2
    origin: Floats
    explained_variance: Floats

    def project(self, vectors: Floats) -> Floats:
        return vectors @ self.directions - self.origin


def without_readiness(points: Floats, readiness: Floats) -> Floats:
    """One period's points as they would be if each actor's mean vote were taken from its votes.

    A cabinet rejects most motions and an opposition backs them, whatever their leaning. `readiness` is that of the
    period's `Space`, in the dimensions of the points.
    """
    kept = max(1 - float(readiness @ readiness), 0) ** 0.5
    return np.asarray(points - np.outer((points - points.mean(0)) @ readiness, readiness) / (1 + kept))


def principal_direction(vectors: Floats, weights: Floats, leanings: Floats) -> Floats:
    """The unit vector along which the vectors differ most.

    `leanings` has -1 or 1 for the end at which a vector is expected, else 0. It fixes only the sign.
    """
    roots = np.sqrt(weights)
    weighted = (vectors - np.average(vectors, axis=0, weights=weights)) * roots[:, None]
    scores = principal_points(weighted, 1)[:, 0]
    direction = weighted.T @ scores * (-1 if scores @ (leanings * roots) < 0 else 1)
    return np.asarray(direction / np.linalg.norm(direction))


def axes_along(x: Floats, vectors: Floats, weights: Floats, leanings: Floats) -> Axes:
    """That direction, and the principal one at right angles to it. `leanings` fixes the sign of the second."""
    middle = np.average(vectors, axis=0, weights=weights)
    centred, x = vectors - middle, x / np.linalg.norm(x)
    rest, total = centred - np.outer(centred @ x, x), weights @ (centred**2).sum(1)
    is_line = weights @ (rest**2).sum(1) <= 1e-10 * total  # as with two parties
    y = np.zeros_like(x) if is_line else principal_direction(rest, weights, leanings)
    directions = np.column_stack([x, y]).astype(np.float32).astype(np.float64)  # as they are stored
    return Axes(directions, middle @ directions, weights @ (centred @ directions) ** 2 / total)
