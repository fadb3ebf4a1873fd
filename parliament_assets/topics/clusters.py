"""Clusters text vectors into topics."""

import numpy as np
from numpy.typing import NDArray

from parliament_assets.topics.neighbours import Matrix

SEED = 0


def find_centres(texts: Matrix, count_motions: int) -> Matrix:
    """A unit vector for each topic, the largest topic first. `texts` are a sample of `count_motions`."""
    from sklearn.cluster import KMeans

    count = min(max(1, round(1.5 * count_motions ** (1 / 3))), len(np.unique(texts, axis=0)))
    centres = KMeans(count, n_init=3, random_state=SEED).fit(texts).cluster_centers_
    centres /= np.linalg.norm(centres, axis=1, keepdims=True)
    sizes = np.bincount(nearest_topics(texts, centres) - 1, minlength=count)
    return centres[np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]]


def nearest_topics(texts: Matrix, centres: Matrix) -> NDArray[np.int32]:
    """The topic_id of each text."""
    return np.asarray((texts @ centres.T).argmax(axis=1) + 1, dtype=np.int32)
