"""What each answer adds to the reader's place, such that the parties' own answers lead to their places."""

import numpy as np

from parliament_assets.compass.geometry.choices import Choices, Floats
from parliament_assets.compass.geometry.svd import centre

RIDGE = 1.5  # spreads the weight over many motions, so that no one answer or skip decides
MIDDLE = 0.05  # the weight of the parties' mean, to which a reader with few telling answers is drawn
ALL_YES = 0.75  # how much a reader who is for everything counts, against 1 for a party
FEWEST_PARTIES = 3


def answer_weights(choices: Choices, places: Floats) -> Floats | None:
    """For one axis, a row per motion: what 'for' adds, what 'against' adds, and the weight of either.

    A place is the sum of what the answers add, over the sum of their weights. So a skipped motion counts for nothing.
    None if too few parties have a place and voted on most of the motions.
    """
    is_known = ~np.isnan(places) & (2 * np.count_nonzero(choices, axis=1) >= choices.shape[1])
    if is_known.sum() < FEWEST_PARTIES:
        return None
    choices, middle = choices[is_known], places[is_known].mean()
    offsets, cast = places[is_known] - middle, choices != 0
    slopes = offsets @ centre(choices) / (offsets**2 @ cast + 1e-9)
    means = (choices.sum(0) - slopes * (offsets @ cast)) / np.maximum(cast.sum(0), 1)
    centred = np.where(cast, choices - means, np.outer(offsets, slopes))
    # To say yes to everything is no stance, so it should lead to the middle.
    design, target = np.vstack([centred, ALL_YES * (1 - means)]), np.append(offsets, 0)
    pulls = np.sign(slopes) * _non_negative_ridge(design * np.sign(slopes), target)
    weights = pulls * slopes + MIDDLE / len(slopes)
    stretch = 1 + MIDDLE / max(pulls @ slopes, MIDDLE)  # undoes that for a reader who answers all
    added = [middle * weights + stretch * pulls * (answer - means) for answer in (1, -1)]
    return np.column_stack([*added, weights])


def _non_negative_ridge(design: Floats, target: Floats) -> Floats:
    """No weight is negative: to back a motion of the left never moves a reader to the right."""
    kept, weights = np.ones(design.shape[1], dtype=bool), np.zeros(design.shape[1])
    while kept.any():
        columns = design[:, kept]
        weights[kept] = np.linalg.solve(columns.T @ columns + RIDGE * np.eye(kept.sum()), columns.T @ target)
        if weights.min() >= 0:
            break
        kept[worst := weights.argmin()], weights[worst] = False, 0
    return weights
