"""How well positions in two dimensions predict votes: those that they came from, and others."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from parliament_assets.compass.geometry.choices import Choices, Floats, Mask, is_contested
from parliament_assets.compass.geometry.cutting_lines import chances, cutting_lines
from parliament_assets.compass.geometry.svd import decompose

HELD_OUT_SHARE = 0.1


class Fit(NamedTuple):
    count_choices: int
    correct: float | None
    apre: float | None  # None when the majority is never wrong
    gmp: float | None


def in_sample_fit(lines: Floats, xy: Floats, choices: Choices) -> Fit:
    return _measure(chances(lines, xy, choices), choices, known=choices, tested=choices != 0)


def held_out_fit(choices: Choices, dimensions: int, to_compass: Callable[[Floats], Floats]) -> Fit:
    """Hide a tenth of the choices, fit positions and lines again, and predict what was hidden.

    `to_compass` takes the points of the new SVD to two dimensions.
    """
    hidden = (np.random.default_rng(0).random(choices.shape) < HELD_OUT_SHARE) & (choices != 0)
    known = choices * ~hidden
    contested = is_contested(known)
    if not contested.any():
        return Fit(0, None, None, None)
    xy = to_compass(decompose(known[:, contested], dimensions).points)
    return _measure(chances(cutting_lines(xy, known), xy, choices), choices, known, tested=hidden)


def _measure(chance: Floats, choices: Choices, known: Choices, tested: Mask) -> Fit:
    count = int(tested.sum())
    if not count:
        return Fit(0, None, None, None)
    errors = int((chance[tested] <= 0.5).sum())
    # To guess the majority is half wrong when the known choices are tied.
    majority_errors = float((1 - (choices * np.sign(known.sum(0)))[tested]).sum() / 2)
    apre = 1 - errors / majority_errors if majority_errors else None
    return Fit(count, 1 - errors / count, apre, float(np.exp(np.log(chance[tested]).mean())))
