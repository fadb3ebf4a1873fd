"""Lays vectors out in a plane. This is the only module that imports UMAP."""

import logging
import warnings
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from parliament_assets.compass.geometry.unit_vectors import Matrix
from parliament_assets.similarity.neighbours import nearest
from parliament_assets.similarity.topics.reduction import SEED, leading_components, themes_of
from parliament_assets.similarity.topics.stored import Vectors

log = logging.getLogger(__name__)
NEIGHBOURS = 15
EPOCHS = 200
MIN_DISTANCE = 0.1


def lay_out(motions: Vectors) -> Matrix:
    """A place for each motion. Too few for UMAP stand on their first two principal components."""
    vectors = motions._replace(text=themes_of(motions.text)).fused()
    start = leading_components(vectors, 2)
    if len(vectors) <= 2 * NEIGHBOURS or not np.ptp(start, axis=0).all():
        return start
    # UMAP counts each point as its own first neighbour.
    others = nearest(vectors, NEIGHBOURS - 1)
    indices = np.column_stack([np.arange(len(vectors)), others.columns.reshape(len(vectors), -1)])
    distances = np.pad(np.maximum(1 - others.scores, 0).reshape(len(vectors), -1), ((0, 0), (1, 0)))
    with warnings.catch_warnings():
        # It misses the search index that only `transform` needs.
        warnings.filterwarnings("ignore", "precomputed_knn")
        reducer = _umap()(
            n_neighbors=NEIGHBOURS,
            precomputed_knn=(indices.astype(np.int32), distances),
            init=start,
            min_dist=MIN_DISTANCE,
            n_epochs=EPOCHS,
            compatibility_layout=True,
            random_state=SEED,
            n_jobs=1,
        )
        places = reducer.fit_transform(vectors)
    return np.asarray(places - places.mean(axis=0), dtype=np.float32)


@cache
def _umap() -> Callable[..., Any]:
    """Imported at the first map, since Numba compiles much of it right then."""
    log.info("Starting UMAP for the topic maps. The first time, it takes about a minute to compile.")
    import umap

    return umap.UMAP  # type: ignore[no-any-return]
