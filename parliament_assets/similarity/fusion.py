"""The arithmetic of joining a vote vector and a text vector under a weight."""

import numpy as np
from numpy.typing import NDArray

from parliament_assets.compass.geometry.unit_vectors import Matrix, unit_rows


def half_lengths(
    has_votes: NDArray[np.bool_], has_text: NDArray[np.bool_], vote_weight: float
) -> tuple[Matrix, Matrix]:
    """Per motion, how long its vote half and its text half are in a fused vector of length one.

    The cosine of two motions with both halves is then vote_weight x votes + (1 - vote_weight) x text.
    """
    shares = np.column_stack([has_votes * vote_weight, has_text * (1 - vote_weight)])
    lengths = unit_rows(np.sqrt(shares).astype(np.float32))
    return lengths[:, 0], lengths[:, 1]
