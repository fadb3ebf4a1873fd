"""Rows of length one, whose products are cosines: the form of the text vectors and the fused ones."""

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float32]


def unit_rows(matrix: Matrix) -> Matrix:
    """A row of zeros stays zeros."""
    lengths = np.sqrt(np.einsum("ij,ij->i", matrix, matrix))[:, None]
    unit: Matrix = np.divide(matrix, np.where(lengths > 0, lengths, 1), dtype=np.float32)
    return unit
