"""The local embedder: a text's vector is the weighted sum of its n-grams' vectors in `text_model`."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from duckdb import DuckDBPyConnection

from parliament_assets.compass.geometry.unit_vectors import Matrix, unit_rows
from parliament_assets.progress import track
from parliament_assets.similarity.embedding.ngrams import damped, ngrams_of, words_of
from parliament_assets.warehouse.vectors import to_matrix

DIMENSIONS = 256
NAME_PREFIX = "local-ngrams-"
TEXTS_AT_ONCE = 20_000
KNOWN_SHARE = 0.5  # of a word's n-grams; a query word with fewer in the model is no word of this corpus


class LocalEmbedder:
    def __init__(self, db: DuckDBPyConnection) -> None:
        self._db = db
        fitted = db.sql("select model from text_model limit 1").fetchall()
        self.model: str = fitted[0][0] if fitted else f"{NAME_PREFIX}unfitted"

    def embed(self, texts: Sequence[str]) -> Matrix:
        from parliament_assets.similarity.embedding.counts import (
            count_ngrams,  # loads SciPy, which a query has no time for
        )

        model = self._db.sql("select ngram, vector from text_model").to_arrow_table()
        row_of = {ngram: row for row, ngram in enumerate(model["ngram"].to_pylist())}
        ngram_vectors = to_matrix(model["vector"], DIMENSIONS)
        vectors = np.zeros((len(texts), DIMENSIONS), dtype=np.float32)
        starts = range(0, len(texts), TEXTS_AT_ONCE)
        for start in track(starts, "Embedding texts", len(starts)):
            text_words, word_ngrams, ngrams = count_ngrams(texts[start : start + TEXTS_AT_ONCE])
            rows = np.array([row_of.get(ngram, -1) for ngram in ngrams], dtype=np.intp)
            word_vectors = word_ngrams[:, rows >= 0] @ ngram_vectors[rows[rows >= 0]]
            vectors[start : start + TEXTS_AT_ONCE] = unit_rows(text_words @ word_vectors)
        return vectors

    def embed_query(self, text: str) -> Matrix:
        counts = Counter(words_of(text))
        wanted = [ngram for word in counts for ngram in ngrams_of(word)]
        query = "select ngram, vector from text_model where ngram in (select unnest($1::varchar[]))"
        known = dict(self._db.sql(query, params=[wanted]).fetchall())
        vector = np.zeros((1, DIMENSIONS), dtype=np.float32)
        for word, weight in zip(counts, damped(np.array(list(counts.values()), dtype=np.float32)), strict=True):
            rows = [known[ngram] for ngram in ngrams_of(word) if ngram in known]
            if len(rows) >= KNOWN_SHARE * len(ngrams_of(word)):
                vector += weight * np.sum(rows, axis=0)
        return unit_rows(vector)
