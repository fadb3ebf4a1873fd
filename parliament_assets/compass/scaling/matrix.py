"""The votes of a file as a matrix, and what a matrix needs in order to be scaled."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from parliament_assets.compass.geometry.choices import is_active, is_contested
from parliament_assets.errors import ParliamentError

MAX_CELLS = 50_000_000  # actors x votes


class VoteMatrix(NamedTuple):
    actors: list[str]
    votes: NDArray[np.float32]  # actors x votes: 1, -1 or NaN
    notes: list[str]  # how the file was read


def check_size(count_cells: int, remedy: str = "Scale a shorter period.") -> None:
    if count_cells > MAX_CELLS:
        raise ParliamentError(f"Actors times votes come to more than the limit of {MAX_CELLS:,} cells. {remedy}")


def check_comparable(matrix: VoteMatrix, min_votes: int) -> None:
    """The SVD would also give positions where the votes say nothing about them."""
    choices = (matrix.votes > 0).astype(np.int8) - (matrix.votes < 0)
    active = np.flatnonzero(is_active(choices, min_votes))
    cast = choices[active][:, is_contested(choices[active])] != 0
    if not cast.size:
        return  # `scale` says so
    if cast.shape[1] == 1:
        raise ParliamentError("Only one vote is contested. That gives two camps, but no positions.")
    linked = np.arange(len(active)) == 0
    while not linked.all():
        reached = cast[:, cast[linked].any(0)].any(1)
        if (reached == linked).all():
            one, other = (matrix.actors[active[at]][:60] for at in (0, linked.argmin()))
            raise ParliamentError(
                f"No chain of shared votes links {one!r} to {other!r}, so they cannot be compared. "
                "Scale one chamber and one unbroken period at a time."
            )
        linked = reached
