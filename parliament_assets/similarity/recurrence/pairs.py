"""Which of a motion's nearest ask the same: the scores of new pairs, and the rows of `recurrences`."""

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from parliament_assets.compass.geometry.choices import Indices
from parliament_assets.compass.geometry.unit_vectors import Matrix
from parliament_assets.similarity.recurrence.phrases import RequestReader
from parliament_assets.similarity.recurrence.same_request import FIRM, SAME, request_score
from parliament_assets.similarity.stored import texts_of
from parliament_assets.similarity.words import WordWeights

DAYS_APART = 14  # sooner, it is part of the same debate
SHARED_WORDS = 0.45  # the cosine of their words below which a pair is not worth reading


def worth_reading(motions: pa.Table, ones: Indices, others: Indices, word_cosines: Matrix) -> Indices:
    """Places of the pairs that could be recurrences. An amendment or a bill is about its own text, so never is."""
    days, is_motion = _days(motions), motions["is_motion"].to_numpy()
    is_apart = abs(days[ones] - days[others]) >= DAYS_APART
    return np.flatnonzero(is_apart & is_motion[ones] & is_motion[others] & (word_cosines >= SHARED_WORDS))


def request_scores(
    db: DuckDBPyConnection, motions: pa.Table, ones: Indices, others: Indices, weights: WordWeights
) -> Matrix:
    """Per pair; 0 unless they ask the same."""
    involved, reader = np.union1d(ones, others), RequestReader(weights)
    texts = texts_of(db, motions["motion_id"].take(involved), "title, body")
    number_of = np.zeros(motions.num_rows, dtype=np.intp)
    number_of[involved] = [reader.number(title, body) for title, body in texts]
    # The same two requests come up in both directions, and often in many pairs of motions.
    low, high = np.sort([number_of[ones], number_of[others]], axis=0)
    keys, key_of_pair = np.unique(low * len(reader.requests) + high, return_inverse=True)
    pairs = (divmod(key, len(reader.requests)) for key in keys.tolist())
    scores = np.array([request_score(reader.requests[a], reader.requests[b]) for a, b in pairs], dtype=np.float32)
    return np.where(scores >= SAME, scores, 0)[key_of_pair]


def recurrence_rows(motions: pa.Table, ones: Indices, others: Indices, scores: Matrix, families: Indices) -> pa.Table:
    """Each pair once, the later motion first. Versions of one motion do not repeat each other."""
    found = np.flatnonzero((scores > 0) & (families[ones] != families[others]))
    ones, others, days = ones[found], others[found], _days(motions)
    later, earlier = np.where(days[ones] > days[others], [ones, others], [others, ones])
    firsts = np.unique(later * motions.num_rows + earlier, return_index=True)[1]
    ids, scores = motions["motion_id"], scores[found][firsts]
    pairs = {"motion_id": ids.take(later[firsts]), "earlier_id": ids.take(earlier[firsts])}
    return pa.table(pairs | {"score": scores, "is_firm": scores >= FIRM})


def _days(motions: pa.Table) -> Indices:
    return np.asarray(motions["date"].to_numpy(), dtype="datetime64[D]").astype(np.intp)
