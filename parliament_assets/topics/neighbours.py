"""Nearest vectors, and places on a map taken from them."""

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float32]
Indices = NDArray[np.intp]
BLOCK_ROWS = 512
COMPANIONS = 5


def nearest(vectors: Matrix, candidates: Matrix, count: int) -> tuple[Indices, Matrix]:
    """For each unit vector, the nearest candidates and their cosines, the nearest first."""
    count = min(count, len(candidates))
    indices = np.empty((len(vectors), count), dtype=np.intp)
    cosines = np.empty((len(vectors), count), dtype=np.float32)
    for start in range(0, len(vectors), BLOCK_ROWS):
        block = slice(start, start + BLOCK_ROWS)
        scores = vectors[block] @ candidates.T
        best = np.argpartition(scores, -count, axis=1)[:, -count:]
        indices[block] = np.take_along_axis(best, np.argsort(-np.take_along_axis(scores, best, 1), axis=1), 1)
        cosines[block] = np.take_along_axis(scores, indices[block], 1)
    return indices, cosines


def place(vectors: Matrix, mapped: Matrix, places: Matrix) -> Matrix:
    """Each vector among its nearest mapped neighbours."""
    around = places[nearest(vectors, mapped, COMPANIONS)[0]]
    # Neighbours can lie on different islands, and their mean in the sea between. Take the most central of them, and
    # step towards the closest others, so that no motion hides another.
    apart = np.linalg.norm(around[:, :, None] - around[:, None], axis=3)
    from_central = apart[np.arange(len(around)), apart.sum(axis=2).argmin(axis=1)]
    weights = np.exp(-np.square(from_central))
    return np.asarray(np.einsum("nk,nkd->nd", weights, around) / weights.sum(axis=1)[:, None], dtype=np.float32)


def densest(places: Matrix) -> tuple[float, float]:
    """The place with the most others close by. A mean could fall between two islands."""
    some = places[:BLOCK_ROWS]
    crowding = np.exp(-np.square(some[:, None] - some).sum(axis=2)).sum(axis=1)
    x, y = some[crowding.argmax()].tolist()
    return x, y
