"""Keeps each motion's twenty nearest by text in `text_neighbours`, and updates them from the motions that changed.

Votes, the vote weight and version links play no part here, so a change in those costs no search. The score of a pair
depends only on what the two digests cover, and is free of rounding: an update gives exactly what a full search does.
"""

import logging
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection
from scipy.sparse import csr_array, hstack

from parliament_assets.compass.geometry.choices import Indices
from parliament_assets.compass.geometry.unit_vectors import Matrix
from parliament_assets.similarity.calibration import SHORTEST, Calibration
from parliament_assets.similarity.closeness import CONTEXT_COLUMNS, WORD_SHARE, Contexts, closeness
from parliament_assets.similarity.neighbours import Neighbours, exactly_summable, ranks_within, update_nearest
from parliament_assets.similarity.recurrence.pairs import request_scores, worth_reading
from parliament_assets.similarity.statistics import Statistics
from parliament_assets.similarity.stored import places_in, read_text_vectors, texts_of
from parliament_assets.similarity.words import WordVectors, stems_of

log = logging.getLogger(__name__)
CANDIDATES = 20
DEBATE_BONUS = 0.12  # lets in the motions of one debate, whose shared words `closeness` will count for more
PAIRS_AT_ONCE = 200_000
SCORES = ("search_scores", "text_similarities", "closenesses", "request_scores")
MOTIONS = f"""
    select motion_id, motions.date, kind is not distinct from 'motion' as is_motion, {CONTEXT_COLUMNS},
        hash(motions.date, kind, title, dossier_key, text, body, vector) as digest
    from embeddings join motions using (motion_id) join motion_texts using (motion_id) order by motion_id"""


class Candidates(NamedTuple):
    """Pairs of places in `motions`, by the first and then from near to far."""

    motions: pa.Table  # those with a text vector, in order of id
    words: WordVectors
    rows: Indices
    columns: Indices
    scores: dict[str, Matrix]  # by the names in SCORES

    def to_rows(self) -> pa.Table:
        starts = np.searchsorted(self.rows, np.arange(self.motions.num_rows + 1))
        lists = {"neighbours": self.columns.astype(np.int32), **self.scores}
        columns = {name: pa.LargeListArray.from_arrays(starts, values) for name, values in lists.items()}
        return pa.table({name: self.motions[name] for name in ("motion_id", "digest")} | self.words.columns() | columns)


def update_candidates(db: DuckDBPyConnection, statistics: Statistics) -> Candidates:
    motions = db.sql(MOTIONS).to_arrow_table()
    motion_ids, total = motions["motion_id"].to_pylist(), motions.num_rows
    before = _read_stored(db, is_valid=not statistics.rows)
    # Per stored motion its place now; -1 if it has changed or is gone.
    now = places_in(motion_ids, before.motions["motion_id"].to_pylist())
    now[np.append(motions["digest"].to_numpy(), np.uint64(0))[now] != before.motions["digest"].to_numpy()] = -1
    source = np.full(total, -1)
    source[now[now >= 0]] = np.flatnonzero(now >= 0)
    changed = np.flatnonzero(source < 0)
    source[changed] = len(now) + np.arange(len(changed))
    words = before.words.followed_by(_word_vectors(db, motions["motion_id"].take(changed), statistics)).take(source)

    # A list that lost a member cannot tell which motion comes next.
    rows, columns = now[before.rows], now[before.columns]
    is_stale = np.zeros(total, dtype=bool)
    is_stale[changed] = is_stale[rows[(rows >= 0) & (columns < 0)]] = True
    holds = (rows >= 0) & (columns >= 0)
    rows, columns = rows[holds], columns[holds]
    kept = {name: scores[holds] for name, scores in before.scores.items()}
    is_known = ~is_stale[rows]
    known = Neighbours(rows[is_known], columns[is_known], ranks_within(rows[is_known]), kept[SCORES[0]][is_known])
    log.debug("Searching the neighbours of %d of %d motions.", is_stale.sum(), total)
    contexts = Contexts.of(motions)
    found = update_nearest(
        _dense(read_text_vectors(db, motion_ids), statistics.calibration),
        CANDIDATES,
        known,
        np.flatnonzero(is_stale),
        sparse=_sparse(words, contexts),
    )

    places = _find_pairs(rows * total + columns, found.rows * total + found.columns)
    scores = {name: np.append(values, np.float32(0))[places] for name, values in kept.items()}
    candidates = Candidates(motions, words, found.rows, found.columns, scores | {"search_scores": found.scores})
    _score_pairs(db, candidates, np.flatnonzero(places < 0), statistics)
    return candidates


def _read_stored(db: DuckDBPyConnection, is_valid: bool) -> Candidates:
    stored = db.sql("from text_neighbours where $1 order by motion_id", params=[is_valid]).to_arrow_table()
    lists = stored["neighbours"].combine_chunks()
    rows = np.repeat(np.arange(stored.num_rows), np.diff(lists.offsets.to_numpy()))
    scores = {name: stored[name].combine_chunks().values.to_numpy() for name in SCORES}
    return Candidates(stored, WordVectors.stored(stored), rows, lists.values.to_numpy(), scores)


def _word_vectors(db: DuckDBPyConnection, motion_ids: pa.ChunkedArray, statistics: Statistics) -> WordVectors:
    texts = texts_of(db, motion_ids, "text")
    return WordVectors.of((statistics.stems.get(text) or stems_of(text) for (text,) in texts), statistics.weights)


def _dense(vectors: Matrix, calibration: Calibration) -> Matrix:
    """The part of the search score that is about meaning. In place, since the vectors may fill the memory."""
    vectors -= calibration.mean
    vectors *= np.sqrt((1 - WORD_SHARE) / np.einsum("ij,ij->i", vectors, vectors).clip(SHORTEST))[:, None]
    return exactly_summable(vectors)


def _sparse(words: WordVectors, contexts: Contexts) -> csr_array:
    """The rest: a column per word, and one per debate."""
    rows = np.arange(len(contexts.debates))
    bonus = np.sqrt(DEBATE_BONUS) * (contexts.debates != 0)
    parts = []
    for at, keys, values in (
        (words.row_numbers(), words.checksums, np.sqrt(WORD_SHARE) * words.weights),
        (rows, contexts.debates, bonus),
    ):
        distinct, columns = np.unique(keys, return_inverse=True)
        places = (at.astype(np.int32), columns.astype(np.int32))
        parts.append(csr_array((exactly_summable(values.astype(np.float32)), places), (len(rows), len(distinct))))
    matrix = hstack(parts, format="csr")
    matrix.eliminate_zeros()
    return matrix


def _find_pairs(keys: Indices, wanted: Indices) -> Indices:
    """Where each of the wanted stands among the keys, or -1."""
    order = np.append(np.argsort(keys, kind="stable"), -1)
    places = order[np.searchsorted(keys[order[:-1]], wanted)]
    return np.where(np.append(keys, -1)[places] == wanted, places, -1)


def _score_pairs(db: DuckDBPyConnection, candidates: Candidates, pairs: Indices, statistics: Statistics) -> None:
    """Fills in the scores of those pairs."""
    motions, words, rows, columns, scores = candidates
    vectors = read_text_vectors(db, motions["motion_id"].to_pylist())
    along = statistics.calibration.along_mean(vectors)
    to_read = [pairs[:0]]
    for start in range(0, len(pairs), PAIRS_AT_ONCE):
        part = pairs[start : start + PAIRS_AT_ONCE]
        ones, others = rows[part], columns[part]
        scores["text_similarities"][part] = cosines = pair_products(vectors, ones, others).clip(-1, 1)
        meaning = statistics.calibration.meaning(cosines, along[ones], along[others])
        shared = words.shared(ones, others)
        scores["closenesses"][part] = closeness(meaning, shared, Contexts.of(motions), ones, others)
        to_read.append(part[worth_reading(motions, ones, others, shared.cosine)])
    part = np.concatenate(to_read)
    scores["request_scores"][part] = request_scores(db, motions, rows[part], columns[part], statistics.weights)


def pair_products(vectors: Matrix, ones: Indices, others: Indices) -> Matrix:
    """The inner product of each pair of rows, from as many at a time as the processor's cache holds."""
    products, step = np.empty(len(ones), dtype=np.float32), 100_000 // (1 + vectors.shape[1]) + 1
    for start in range(0, len(ones), step):
        part = slice(start, start + step)
        products[part] = np.einsum("ij,ij->i", vectors.take(ones[part], axis=0), vectors.take(others[part], axis=0))
    return products
