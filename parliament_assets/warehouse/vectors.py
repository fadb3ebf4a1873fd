"""Vectors between NumPy matrices and the Arrow form of a FLOAT[] column."""

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray


def to_column(matrix: NDArray[np.floating]) -> pa.Array:
    """One float32 list per row of the matrix."""
    rows, width = matrix.shape
    values = np.ascontiguousarray(matrix, dtype=np.float32).ravel()
    return pa.LargeListArray.from_arrays(np.arange(rows + 1, dtype=np.int64) * width, values)


def to_matrix(column: pa.ChunkedArray, width: int = 0) -> NDArray[np.float32]:
    """The inverse, for lists of one length. A null becomes zeros; `width` serves when there is no list at all."""
    present = column.is_valid().to_numpy()
    pieces = [chunk.flatten().to_numpy() for chunk in column.chunks]
    if not present.any():
        return np.zeros((len(column), width), dtype=np.float32)
    values = (pieces[0] if len(pieces) == 1 else np.concatenate(pieces)).reshape(int(present.sum()), -1)
    if present.all():
        return np.asarray(values, dtype=np.float32)
    matrix = np.zeros((len(column), values.shape[1]), dtype=np.float32)
    matrix[present] = values
    return matrix
