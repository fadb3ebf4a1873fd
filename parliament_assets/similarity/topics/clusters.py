"""Clusters text vectors into topics."""

import numpy as np
from numpy.typing import NDArray

from parliament_assets.compass.geometry.unit_vectors import Matrix, unit_rows
from parliament_assets.similarity.topics.reduction import SEED, themes_of

RESTARTS = 10
SAME_THEME = 0.6  # clusters whose centres all have at least this cosine are one topic


def find_centres(texts: Matrix, count_motions: int) -> Matrix:
    """A unit vector for each topic, the largest topic first. `texts` are a sample of `count_motions`."""
    labels = _cluster(texts, round(2 * count_motions ** (1 / 3)))
    centres = _centres(texts, labels)
    sizes = np.bincount(nearest_topics(texts, centres) - 1, minlength=len(centres))
    return centres[np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]]


def nearest_topics(texts: Matrix, centres: Matrix) -> NDArray[np.int32]:
    """The topic_id of each text."""
    return np.asarray((texts @ centres.T).argmax(axis=1) + 1, dtype=np.int32)


def _cluster(texts: Matrix, most: int) -> NDArray[np.int32]:
    """K-means, after which a theme that it has cut up is joined again."""
    from sklearn.cluster import AgglomerativeClustering, KMeans
    from threadpoolctl import threadpool_limits

    points = themes_of(texts)
    count = min(most, len(np.unique(points.round(3), axis=0)))
    if count < 2:
        return np.zeros(len(texts), dtype=np.int32)
    with threadpool_limits(1, "openmp"):  # threads would add up the centres in varying order
        pieces = KMeans(count, n_init=RESTARTS, random_state=SEED).fit(points)
    centres = unit_rows(pieces.cluster_centers_)
    joining = AgglomerativeClustering(None, metric="precomputed", linkage="complete", distance_threshold=1 - SAME_THEME)
    return np.asarray(joining.fit_predict(1 - centres @ centres.T)[pieces.labels_], dtype=np.int32)


def _centres(texts: Matrix, labels: NDArray[np.int32]) -> Matrix:
    return unit_rows(np.array([texts[labels == label].sum(axis=0) for label in np.unique(labels)]))
