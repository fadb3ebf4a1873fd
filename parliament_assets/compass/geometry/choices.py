"""The actor x vote matrix, and the part of it that says something about positions."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Choices = NDArray[np.int8]
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
Indices = NDArray[np.intp]

LOPSIDED = 0.025  # a vote whose smaller side is no more than this share tells actors no further apart


class Patterns(NamedTuple):
    """Parties split the same way again and again, so work is done once per distinct split."""

    choices: Choices
    counts: Indices
    of_vote: Indices


def minority(choices: Choices) -> Indices:
    """Per vote, the number of actors on its smaller side."""
    return np.asarray(np.minimum((choices > 0).sum(0), (choices < 0).sum(0)))


def is_contested(choices: Choices) -> Mask:
    return np.asarray(minority(choices) > LOPSIDED * np.count_nonzero(choices, axis=0))


def is_active(choices: Choices, min_votes: int) -> Mask:
    """The actors who cast `min_votes` of the contested votes, or half of them if that is fewer."""
    active = np.ones(len(choices), dtype=bool)
    while True:  # to leave an actor out can make a vote uncontested
        contested = is_contested(choices[active])
        enough = np.count_nonzero(choices[:, contested], axis=1) >= max(1, min(min_votes, contested.sum() / 2))
        if enough[active].all():
            return active
        active &= enough


def patterns(choices: Choices) -> Patterns:
    columns = np.ascontiguousarray(choices.T).view(f"V{len(choices)}").ravel()
    _, first, of_vote, counts = np.unique(columns, return_index=True, return_inverse=True, return_counts=True)
    return Patterns(choices[:, first], counts, of_vote)
