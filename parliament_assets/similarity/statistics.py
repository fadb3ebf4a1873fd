"""Fits `text_calibration` and `word_weights`. They are kept between fits, so that a new motion changes no old score."""

import logging
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from parliament_assets.similarity.calibration import Calibration
from parliament_assets.similarity.embedding.build import MAX_FITTED_TEXTS, OUTGROWN, SAMPLE
from parliament_assets.similarity.embedding.counts import count_terms
from parliament_assets.similarity.embedding.fitting import PRIOR_LIFT, dossier_members, topicality_of
from parliament_assets.similarity.stored import text_model_of
from parliament_assets.similarity.words import WordWeights, stems_of
from parliament_assets.warehouse.vectors import to_column

log = logging.getLogger(__name__)
COMMON_SHARE, COMMON_COUNT = 0.04, 40  # a word in more texts than both says little, and would slow the search most
UNKNOWN_SHARE = 0.6  # a word that only one text had is often a number or a slip


class Statistics(NamedTuple):
    calibration: Calibration
    weights: WordWeights
    rows: dict[str, pa.Table]  # to store; none if the stored ones are kept
    stems: dict[str, list[str]]  # by text, those that the fit has worked out already


def current_statistics(db: DuckDBPyConnection) -> Statistics:
    """The stored ones, or a new fit if the model is another or the texts have outgrown them."""
    model, _ = text_model_of(db)
    [(count_texts,)] = db.sql("select count(*) from embeddings").fetchall()
    query = "select unknown_weight from text_calibration where model = $1 and $2 < $3 * count_texts"
    if kept := db.sql(query, params=[model, count_texts, OUTGROWN]).fetchall():
        weights = WordWeights(dict(db.sql("select stem, weight from word_weights").fetchall()), kept[0][0])
        return Statistics(Calibration.read(db), weights, {}, {})
    sample = db.sql(SAMPLE, params=[MAX_FITTED_TEXTS]).fetchall()
    log.debug("Weighing the words of %d texts.", len(sample))
    stems = {text: stems_of(text) for text, _ in sample}
    calibration, weights = Calibration.fit(db), _fit_weights(list(stems.values()), [dossier for _, dossier in sample])
    row = {
        "model": [model],
        "count_texts": [count_texts],
        "mean": to_column(calibration.mean[None]),
        "chance": [calibration.chance],
        "unknown_weight": [weights.unknown],
    }
    rows = {
        "text_calibration": pa.table(row if model else {}),
        "word_weights": pa.table({"stem": list(weights.known), "weight": list(weights.known.values())}),
    }
    return Statistics(calibration, weights, rows, stems)


def _fit_weights(texts: list[list[str]], dossiers: list[str | None]) -> WordWeights:
    """As float32, which they are when read back."""
    unknown = float(np.float32(UNKNOWN_SHARE * np.log(2 + len(texts)) * np.log1p(PRIOR_LIFT)))
    counts, stems = count_terms(texts)
    if not stems:
        return WordWeights({}, unknown)
    frequency = np.bincount(counts.indices)
    weights = np.log((2 + len(texts)) / frequency) * topicality_of(counts, dossier_members(dossiers)) ** 2
    weights[frequency > max(COMMON_SHARE * len(texts), COMMON_COUNT)] = 0
    return WordWeights({stems[at]: float(np.float32(weights[at])) for at in np.flatnonzero(frequency > 1)}, unknown)
