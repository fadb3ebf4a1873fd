"""How close two motions' texts are, by meaning and by exact words. It depends on no third motion."""

from typing import NamedTuple, Self

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from parliament_assets.compass.geometry.choices import Indices
from parliament_assets.compass.geometry.unit_vectors import Matrix
from parliament_assets.similarity.words import SharedWords

WORD_SHARE = 0.5  # meaning has the rest
# In a crowded field, such as medicines, any motion is fairly close. One on the same issue stands out from that crowd.
LOWEST_BAR, HIGHEST_BAR, CROWD_RANK, STANDS_OUT = 0.37, 0.65, 16, 0.15
BEST_FEW, BAR_FOR_BEST = 3, 0.5  # where none stands out because many are close, the best are still shown
# One shared word may have two senses: hybrid threats are not hybrid teaching. The context tells how far to trust it.
TRUST_ELSEWHERE, TRUST_IN_DOSSIER, TRUST_IN_DEBATE = 0.6, 1.0, 2.0
# Over `motions`. 0 stands for unknown.
CONTEXT_COLUMNS = """
    if(coalesce(dossier_title, dossier) is null, 0, hash(coalesce(dossier_title, dossier))) as dossier_key,
    if(dossier_key = 0, 0, hash(dossier_key, motions.date)) as debate_key"""
CROWD_LEVEL = f"coalesce(list_reverse_sort(closenesses)[{CROWD_RANK}], 0)"  # `crowd_levels`, over `text_neighbours`


class Contexts(NamedTuple):
    """Per motion a number for its dossier, and one for its debate: that dossier on that day."""

    dossiers: NDArray[np.uint64]
    debates: NDArray[np.uint64]

    @classmethod
    def of(cls, rows: pa.Table) -> Self:
        return cls(rows["dossier_key"].to_numpy(), rows["debate_key"].to_numpy())


def closeness(meaning: Matrix, shared: SharedWords, contexts: Contexts, ones: Indices, others: Indices) -> Matrix:
    """Per pair of rows, 1 for equal texts and near 0 for unrelated ones."""
    cosine, from_one_word = shared
    in_dossier, in_debate = ((keys[ones] == keys[others]) & (keys[ones] != 0) for keys in contexts)
    trust = np.select([in_debate, in_dossier], [TRUST_IN_DEBATE, TRUST_IN_DOSSIER], TRUST_ELSEWHERE)
    # Doubt about the one word fades as others bear it out.
    trust += (1 - trust).clip(0) * (2 * (cosine - from_one_word) / from_one_word.clip(1e-6)).clip(0, 1)
    by_words = (cosine + (trust - 1) * from_one_word).clip(0, 1)
    return np.asarray(WORD_SHARE * by_words + (1 - WORD_SHARE) * meaning.clip(-1, 1), dtype=np.float32)


def crowd_levels(closenesses: Matrix) -> Matrix:
    """For each row of closenesses with a motion's nearest, that of the crowd around it. 0 without a crowd."""
    if closenesses.shape[1] < CROWD_RANK:
        return np.zeros(len(closenesses), dtype=np.float32)
    return np.asarray(np.sort(closenesses)[:, -CROWD_RANK])


def bars_for_close(closenesses: Matrix, their_crowds: Matrix, count_versions: Indices | int = 0) -> Matrix:
    """What each relative must reach. Each row has a motion's closenesses with its nearest, and its relatives' crowds.

    Both crowds count, or a rare subject would get the motions of a busy one that shares a word with it. A motion's
    other versions are the nearest of all but are never shown, so they take no place among the best.
    """
    above_crowds = ((crowd_levels(closenesses)[:, None] + their_crowds) / 2 + STANDS_OUT).clip(LOWEST_BAR, HIGHEST_BAR)
    if closenesses.shape[1] < CROWD_RANK:
        return np.asarray(above_crowds)
    best = np.sort(closenesses)[np.arange(len(closenesses)), -np.minimum(BEST_FEW + count_versions, CROWD_RANK)]
    # A hair lower, since a list that is made on the spot rounds differently.
    return np.asarray(np.minimum(above_crowds, best[:, None].clip(BAR_FOR_BEST)) - 1e-5, dtype=np.float32)
