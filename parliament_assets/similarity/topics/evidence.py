"""Whether groups of motions are on one subject, by their texts and by the dossiers that they were filed in.

Dossiers tell apart what merely looks alike, as kinderopvang and asielopvang do.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from parliament_assets.compass.geometry.unit_vectors import Matrix, unit_rows
from parliament_assets.similarity.topics.vocabulary import incidence

# Two motions on a subject are more alike than any two, by so many standard deviations.
TEXT_DEVIATIONS, DOSSIER_DEVIATIONS = 1.5, 1.0
SAME_DOSSIERS = 0.97  # groups that their dossiers cannot tell apart need only half the likeness of their texts
OTHER_DOSSIERS = 0.6
PAIRED_ROWS = 1000


class Evidence(NamedTuple):
    """One unit vector per motion, of centred and whitened text. `groups` are groups x motions."""

    texts: Matrix
    dossiers: Matrix  # the mean of the other texts in its dossier; zeros without any

    def share_a_subject(self, groups: csr_array) -> NDArray[np.bool_]:
        """True for the motions that say stikstof, false for those that say onmiddellijk."""
        are_alike = _coherence(groups, self.texts) > TEXT_DEVIATIONS * _deviation(self.texts)
        are_scattered = _coherence(groups, self.dossiers) < DOSSIER_DEVIATIONS * _deviation(self.dossiers)
        return are_alike & ~are_scattered

    def likeness(self, groups: csr_array) -> Matrix:
        """Of each two groups: the lower of that of their texts and that of their dossiers."""
        texts, filing = unit_rows(groups @ self.texts), self._filing(groups, groups)
        return np.asarray(np.fmin(texts @ texts.T * np.where(filing >= SAME_DOSSIERS, 2, 1), filing), dtype=np.float32)

    def are_filed_apart(self, groups: csr_array, others: csr_array) -> NDArray[np.bool_]:
        """Of each group with each of the others. The motions on examens lie far from those on kandidaat-lidstaten."""
        return self._filing(groups, others) < OTHER_DOSSIERS

    def _filing(self, groups: csr_array, others: csr_array) -> Matrix:
        """The likeness of their dossiers; NaN where one has none."""
        own, other = unit_rows(groups @ self.dossiers), unit_rows(others @ self.dossiers)
        return np.where(np.outer(own.any(axis=1), other.any(axis=1)), own @ other.T, np.nan)


def read_evidence(texts: Matrix, dossiers: Sequence[str | None]) -> Evidence:
    rows_of: dict[str | None, list[int]] = {}
    for row, dossier in enumerate(dossiers):
        rows_of.setdefault(dossier, []).append(row)
    # One that holds most motions says nothing about any.
    telling = [rows for dossier, rows in rows_of.items() if dossier and 1 < len(rows) <= len(texts) / 2]
    filed = incidence(telling, len(texts))
    return Evidence(texts, unit_rows(filed.T @ (filed @ texts) - filed.sum(axis=0)[:, None] * texts))


def _coherence(groups: csr_array, points: Matrix) -> Matrix:
    """The mean cosine of two points in each group; NaN where there are no two."""
    counts = groups @ points.any(axis=1)
    pairs = np.where(counts > 1, counts * (counts - 1), np.nan)
    return np.asarray((np.square(groups @ points).sum(axis=1) - counts) / pairs, dtype=np.float32)


def _deviation(points: Matrix) -> float:
    """The standard deviation of the cosine of two unrelated points, from a median that the related ones hardly move."""
    some = points[points.any(axis=1)][:PAIRED_ROWS]
    cosines = (some @ some.T)[np.triu_indices(len(some), 1)]
    return 1.4826 * float(np.median(np.abs(cosines - np.median(cosines)))) if len(cosines) else 0.0
