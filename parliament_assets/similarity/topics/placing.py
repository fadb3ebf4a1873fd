"""Finds places on a map that is already drawn."""

import numpy as np

from parliament_assets.compass.geometry.unit_vectors import Matrix

BLOCK_ROWS = 512
COMPANIONS = 5


def place(vectors: Matrix, mapped: Matrix, places: Matrix) -> Matrix:
    """Each vector among its nearest mapped neighbours."""
    count = min(COMPANIONS, len(mapped))
    blocks = np.split(vectors, range(BLOCK_ROWS, len(vectors), BLOCK_ROWS))
    nearest = [np.sort(np.argpartition(block @ mapped.T, -count)[:, -count:]) for block in blocks]
    around = places[np.concatenate(nearest)]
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
