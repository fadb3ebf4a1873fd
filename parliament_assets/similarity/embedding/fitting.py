"""Fits the local embedder: TF-IDF of n-grams, reduced, then turned towards what tells dossiers apart.

Every step is linear, so the model is one vector per n-gram.
"""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array, diags_array

from parliament_assets.compass.geometry.unit_vectors import Matrix, unit_rows
from parliament_assets.similarity.embedding.counts import count_ngrams
from parliament_assets.similarity.embedding.local import DIMENSIONS

MAX_NGRAMS = 32_000
SKETCH_DIMENSIONS = 2 * DIMENSIONS
PRIOR_LIFT, PRIOR_PAIRS = 10, 20  # an n-gram that is seldom seen is taken to be topical
SHRINKAGE = 0.3  # of the mean variance; keeps faint directions from being blown up
UNLABELLED_SHARE = 0.02  # lets directions that separate no dossiers count a little, and all there is without dossiers


def fit_ngram_vectors(texts: Sequence[str], dossiers: Sequence[str | None]) -> tuple[list[str], Matrix]:
    """The commonest n-grams, and for each a vector of DIMENSIONS, padded with zeros if the texts are few."""
    text_words, word_ngrams, ngrams = count_ngrams(texts)
    if not ngrams:
        return [], np.zeros((0, DIMENSIONS), dtype=np.float32)
    counts = text_words @ word_ngrams
    frequency = np.bincount(counts.indices, minlength=len(ngrams))
    kept = np.sort(np.argsort(-frequency, kind="stable")[:MAX_NGRAMS])
    members = dossier_members(dossiers)
    weights = np.zeros(len(ngrams), dtype=np.float32)
    weights[kept] = (np.log((1 + len(texts)) / frequency) * topicality_of(counts, members))[kept]
    counts.data **= 2
    lengths = np.sqrt(counts @ weights**2)
    text_words = diags_array(1 / np.where(lengths > 0, lengths, 1)) @ text_words
    word_ngrams = word_ngrams[:, kept] @ diags_array(weights[kept])

    basis = _sketch(text_words, word_ngrams)
    turn = _separate(unit_rows(text_words @ (word_ngrams @ basis)), members)
    vectors = weights[kept, None] * (basis @ turn)
    return [ngrams[index] for index in kept], np.pad(vectors, ((0, 0), (0, DIMENSIONS - turn.shape[1])))


def dossier_members(dossiers: Sequence[str | None]) -> csr_array:
    """Dossiers x texts, for the dossiers that have several."""
    names, dossier_of, sizes = np.unique(
        np.array([name or "" for name in dossiers], dtype=object), return_inverse=True, return_counts=True
    )
    members = csr_array((np.ones(len(dossiers), dtype=np.float32), (dossier_of, np.arange(len(dossiers)))))
    return members[np.flatnonzero((names != "") & (sizes > 1))]


def topicality_of(counts: csr_array, members: csr_array) -> Matrix:
    """Per column, from how much likelier than chance two texts that have it share a dossier.

    It tells 'lachgas' from 'afzien van', which is about as rare but says nothing about the subject.
    """
    per_dossier, sizes = members @ counts.sign(), members.sum(axis=1)
    chance = (sizes @ (sizes - 1) + 1) / (members.nnz * (members.nnz - 1) + 1)
    texts = per_dossier.sum(axis=0)
    pairs, pairs_within = texts * (texts - 1), per_dossier.power(2).sum(axis=0) - texts
    lift = (pairs_within / chance + PRIOR_PAIRS * PRIOR_LIFT) / (pairs + PRIOR_PAIRS)
    topicality: Matrix = np.sqrt(np.log1p(lift))
    return topicality


def _sketch(text_words: csr_array, word_ngrams: csr_array) -> Matrix:
    """An orthonormal basis of random mixtures of the texts. A converged SVD would forget the rare words."""
    mixtures = np.random.default_rng(0).standard_normal((text_words.shape[0], SKETCH_DIMENSIONS), dtype=np.float32)
    spanning = word_ngrams.T @ (text_words.T @ mixtures)
    variances, directions = np.linalg.eigh((spanning.T @ spanning).astype(np.float64))
    real = variances > 1e-5 * variances[-1]
    basis: Matrix = spanning @ (directions[:, real] / np.sqrt(variances[real])).astype(np.float32)
    return basis


def _separate(points: Matrix, members: csr_array) -> Matrix:
    """The directions with most variance between dossiers for their total variance, weighted by that share."""
    width = points.shape[1]
    # What all texts share says nothing about one. Among a few texts, though, it is most of what there is.
    common = unit_rows(points.mean(axis=0, keepdims=True)) * (len(points) > DIMENSIONS)
    without_common = np.eye(width, dtype=np.float32) - common.T @ common
    points = points - (points @ common.T) @ common
    total = (points.T @ points).astype(np.float64) / len(points)
    variances, directions = np.linalg.eigh(total)
    whiten = directions / np.sqrt(variances + SHRINKAGE * variances.mean() + 1e-9)
    sums = members @ points
    between = sums.T @ (sums / members.sum(axis=1)[:, None]) / max(members.nnz, 1)
    shares, turned = np.linalg.eigh(whiten.T @ (between + UNLABELLED_SHARE * total) @ whiten)
    best = slice(None, -DIMENSIONS - 1, -1)
    turn: Matrix = without_common @ (whiten @ turned[:, best] * np.sqrt(shares[best].clip(0))).astype(np.float32)
    return turn
