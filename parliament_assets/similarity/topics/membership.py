"""Which topic a motion belongs to, if any. A fit and the placing of later motions apply the same rule."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from parliament_assets.compass.geometry.choices import Indices
from parliament_assets.compass.geometry.unit_vectors import Matrix
from parliament_assets.similarity.topics.words import stems_in

NO_TOPIC = -1
# The score that a motion needs, where the chamber's average motion has 0 and the topic's median motion 1.
WITH_A_WORD, WITHOUT_A_WORD = 0.35, 1.1


class Profiles(NamedTuple):
    """One row per topic."""

    centres: Matrix
    mean_scores: Matrix  # the product of the centre with the chamber's mean text vector
    typical_scores: Matrix  # by how much its median motion exceeds that
    stems: list[list[str]]

    def assign(self, vectors: Matrix, texts: Sequence[str]) -> Indices:
        """The row of each motion's topic, or NO_TOPIC."""
        row_of = {stem: row for row, stems in enumerate(self.stems) for stem in stems}
        has_word = np.zeros((len(texts), len(self.stems)), dtype=np.bool_)
        for at, text in enumerate(texts):
            has_word[at, [row_of[stem] for stem in stems_in(text) & row_of.keys()]] = True
        scores = vectors @ self.centres.reshape(len(self.stems), vectors.shape[1]).T - self.mean_scores
        return best_fitting(scores, self.typical_scores, has_word)


def best_fitting(scores: Matrix, typical_scores: Matrix, has_word: NDArray[np.bool_]) -> Indices:
    """For each row of motions x topics, the highest scoring of the topics that the motion is close enough to."""
    fits = (scores > 0) & (scores >= typical_scores * np.where(has_word, WITH_A_WORD, WITHOUT_A_WORD))
    return np.asarray(np.pad(scores * fits, ((0, 0), (1, 0))).argmax(axis=1) + NO_TOPIC, dtype=np.intp)
