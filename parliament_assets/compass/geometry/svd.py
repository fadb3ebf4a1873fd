"""From votes to points: the SVD of the centred vote matrix, its gaps filled by a low-rank fit."""

from typing import NamedTuple

import numpy as np

from parliament_assets.compass.geometry.choices import Choices, Floats, Indices, patterns

FILL_RANK, FILL_ROUNDS, FILL_TOLERANCE = 3, 30, 1e-2
CLIPPING_ROUNDS = 2
NEGLIGIBLE = 1e-9  # of the first dimension's variance


class Space(NamedTuple):
    """Over all dimensions, two actors who differ in a share s of the votes are 2 * sqrt(s) apart."""

    points: Floats  # actors x dimensions
    centred: Floats  # actors x votes, without gaps
    explained_variance: Floats

    @property
    def lengths(self) -> Floats:
        return np.asarray(np.linalg.norm(self.points, axis=0))

    @property
    def split_covariance(self) -> Floats:
        """Dimensions x dimensions: how the votes' vectors vary, even splits counting most.

        A cabinet rejects most motions whatever their leaning, often alone against the rest. So the mean vote is taken
        out, and a vote weighs by the square of its variance.
        """
        vectors, weights = self.vote_vectors(self.centred), self.centred.var(0) ** 2
        vectors -= np.average(vectors, axis=0, weights=weights)
        return np.asarray((vectors.T * weights) @ vectors / len(vectors))

    def vote_vectors(self, centred: Floats) -> Floats:
        """A row per centred column. The cosine of two is the correlation between the two splits."""
        return np.asarray(centred.T @ (self.points / self.lengths) / np.sqrt(len(self.points)))

    @property
    def loadings(self) -> Floats:
        """A row per vote: how far an actor moves when its cell goes up by one."""
        return np.asarray(self.centred.T @ (self.points / self.lengths**2) / self.centred.shape[1])


def decompose(choices: Choices, dimensions: int) -> Space:
    """Give it contested votes only, and at least one."""
    distinct = patterns(choices)
    centred = _filled(distinct.choices, distinct.counts)
    weighted = centred * np.sqrt(distinct.counts / choices.shape[1])
    points = principal_points(weighted, dimensions)
    return Space(points, centred[:, distinct.of_vote], (points**2).sum(0) / (weighted**2).sum())


def centre(choices: Choices) -> Floats:
    """Each vote less its mean, with that mean for the gaps."""
    cast = choices != 0
    return np.asarray((choices - choices.sum(0) / np.maximum(cast.sum(0), 1)) * cast)


def principal_points(matrix: Floats, dimensions: int) -> Floats:
    """U * S of the matrix's SVD, from the smaller of its Gram matrices. A column's largest entry is positive."""
    is_wide = matrix.shape[0] <= matrix.shape[1]
    variances, vectors = np.linalg.eigh(matrix @ matrix.T if is_wide else matrix.T @ matrix)
    kept = np.flatnonzero(variances > NEGLIGIBLE * variances[-1])[::-1][:dimensions]
    points = vectors[:, kept] * np.sqrt(variances[kept]) if is_wide else matrix @ vectors[:, kept]
    largest = np.abs(points).round(9).argmax(0)  # rounded, so that a tie does not hang on the last bit
    return np.asarray(points * np.sign(points[largest, np.arange(len(kept))]))


def _filled(choices: Choices, counts: Indices) -> Floats:
    """The centred votes, each gap holding what the actor's other votes predict. A column counts `counts` times.

    A guess lies between against and for, so no two actors end up further apart than two who always differ.
    """
    centred = centre(choices)
    gaps = np.flatnonzero(choices == 0)
    if not len(gaps):
        return centred
    places = principal_points(centred * np.sqrt(counts), FILL_RANK)
    rank = places.shape[1]
    filled = choices.astype(np.float64, order="C")
    cells, cast = filled.reshape(-1), np.abs(filled) * counts
    # As if each actor had also cast one average vote from the middle: it keeps a regression on few votes in bounds.
    padded = cast + counts / counts.sum()
    # An actor shapes the factors by the share of votes that it cast, or its guessed cells would confirm themselves.
    shares = np.sqrt(cast.sum(1, keepdims=True) / counts.sum())  # applied twice
    means = choices.sum(0) / np.maximum(np.count_nonzero(choices, axis=0), 1)
    for _ in range(FILL_ROUNDS):
        factors = (np.linalg.qr(places * shares).Q * shares).T @ centred
        squares = padded @ (factors[:, None] * factors).reshape(rank**2, -1).T
        squares = squares.reshape(-1, rank, rank) + NEGLIGIBLE * np.eye(rank)
        inverses = np.linalg.inv(squares)
        places = np.einsum("iab,ib->ia", inverses, (centred * cast) @ factors.T)
        predicted = places @ factors + means
        # Clipping alone pulls an actor towards the middle, so what it would cut from the known votes is fitted back in.
        for _ in range(CLIPPING_ROUNDS):
            excess = (predicted - predicted.clip(-1, 1)) * cast
            predicted = (places + np.einsum("iab,ib->ia", inverses, excess @ factors.T)) @ factors + means
        guesses = predicted.take(gaps).clip(-1, 1)
        change = guesses - cells[gaps]
        cells[gaps] = guesses
        means = filled.mean(0)
        centred = filled - means
        if change @ change < FILL_TOLERANCE**2 * len(gaps):
            break
    return centred
