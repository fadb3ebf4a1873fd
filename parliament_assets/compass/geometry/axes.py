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


def principal_axes(vectors: Floats, leanings: Floats, x: Floats | None = None) -> Axes:
    """The directions in which the vectors differ most; given a direction `x`, that and the best at right angles to it.

    `leanings` has a row per vector: -1 or 1 for the end of each axis at which it is expected, else 0. It fixes only
    signs. Where it says nothing, the vector furthest from the middle is positive.
    """
    centred = vectors - vectors.mean(0)
    directions = np.zeros((vectors.shape[1], 2))
    rest = centred
    for axis in range(2):
        if axis == 0 and x is not None:
            direction = x
        elif (rest**2).sum() > 1e-10 * (centred**2).sum():
            scores = principal_points(rest, 1)[:, 0]
            direction = rest.T @ scores * (-1 if scores @ leanings[:, axis] < 0 else 1)
        else:
            break  # two parties span one dimension
        directions[:, axis] = direction / np.linalg.norm(direction)
        rest = centred - centred @ directions @ directions.T
    directions = directions.astype(np.float32).astype(np.float64)  # as they are stored
    variance = ((centred @ directions) ** 2).sum(0) / ((centred**2).sum() or 1)
    return Axes(directions, vectors.mean(0) @ directions, variance)
