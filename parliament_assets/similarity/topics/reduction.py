"""Keeps what text vectors say about themes, and drops what they say about wording."""

import numpy as np

from parliament_assets.compass.geometry.unit_vectors import Matrix, unit_rows

DIMENSIONS = 50
WHITENED_DIMENSIONS = 256
SEED = 0


def leading_components(vectors: Matrix, count: int = DIMENSIONS) -> Matrix:
    """The scores on the first principal components, padded with zeros if there are fewer."""
    from sklearn.utils.extmath import randomized_svd
    from threadpoolctl import threadpool_limits

    with threadpool_limits(1):  # on products this small, threads mostly wait for each other
        scores, lengths, _ = randomized_svd(vectors - vectors.mean(axis=0), count, random_state=SEED)
    is_real = lengths > 1e-4  # the rest is rounding, which normalising would blow up
    return np.asarray(np.pad(scores * lengths * is_real, ((0, 0), (0, count - len(lengths)))), dtype=np.float32)


def themes_of(texts: Matrix) -> Matrix:
    """Unit vectors, in which clusters are more stable and stand further apart than in the whole ones."""
    return unit_rows(leading_components(texts))


def whitening(vectors: Matrix) -> tuple[Matrix, Matrix]:
    """Their mean, and a map of the centred vectors under which those of any embedder spread much the same.

    A model may give unrelated texts a cosine of 0 or of 0.7, and vary along ten directions or along a thousand.
    """
    mean = vectors.mean(axis=0, dtype=np.float64).astype(np.float32)
    centred = vectors - mean
    variances, directions = np.linalg.eigh((centred.T @ centred).astype(np.float64) / len(vectors))
    leading = np.flatnonzero(variances > 1e-8)[-WHITENED_DIMENSIONS:]  # the rest is rounding
    floor = variances[leading].sum() / max(len(leading), 1)  # keeps faint directions from being blown up
    return mean, (directions[:, leading] / np.sqrt(variances[leading] + floor)).astype(np.float32)
