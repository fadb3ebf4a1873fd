"""Positions and fit for any chamber's votes, by the same steps as a quarter of the compass."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from parliament_assets.compass.geometry.choices import Floats, is_active, is_contested
from parliament_assets.compass.geometry.cutting_lines import cutting_lines
from parliament_assets.compass.geometry.fit import Fit, held_out_fit, in_sample_fit
from parliament_assets.compass.geometry.svd import decompose
from parliament_assets.errors import ParliamentError


class Scaling(NamedTuple):
    x: Floats  # per actor; NaN for one with too few votes
    y: Floats
    explained_variance: tuple[float, float]
    count_contested: int
    in_sample: Fit
    held_out: Fit


def scale(votes: NDArray[np.floating], min_votes: int = 20) -> Scaling:
    """`votes` is actors by votes: 1, -1 or NaN. On each axis, the actor furthest from the middle is positive.

    An actor needs `min_votes` of the contested votes, or half of them if that is fewer.
    """
    choices = (votes > 0).astype(np.int8) - (votes < 0)
    active = is_active(choices, min_votes)
    choices = choices[active][:, is_contested(choices[active])]
    if not choices.size:
        raise ParliamentError("No vote is contested among the actors who voted enough, so nobody can be placed.")
    space = decompose(choices, 2)
    plane = _two_wide(space.points)
    xy = np.full((len(votes), 2), np.nan)
    xy[active] = plane
    [[along_x, along_y]] = _two_wide(space.explained_variance[None]).tolist()
    in_sample = in_sample_fit(cutting_lines(plane, choices), plane, choices)
    held_out = held_out_fit(choices, 2, _two_wide)
    return Scaling(xy[:, 0], xy[:, 1], (along_x, along_y), choices.shape[1], in_sample, held_out)


def _two_wide(points: Floats) -> Floats:
    return np.pad(points, ((0, 0), (0, 2 - points.shape[1])))
