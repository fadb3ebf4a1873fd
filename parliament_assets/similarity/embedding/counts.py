"""Texts as sparse counts. N-grams are taken once per distinct word, so texts x n-grams stays a product of two."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from scipy.sparse import csr_array

from parliament_assets.similarity.embedding.ngrams import damped, ngrams_of, words_of


def count_ngrams(texts: Sequence[str]) -> tuple[csr_array, csr_array, list[str]]:
    """Texts x words, words x n-grams, and the n-grams."""
    text_words, words = count_terms([words_of(text) for text in texts])
    text_words.data = damped(text_words.data)
    return text_words, *count_terms([ngrams_of(word) for word in words])


def count_terms(rows: list[list[str]]) -> tuple[csr_array, list[str]]:
    """Rows x terms, and the terms."""
    # Sorted, so that a row is summed in one order whichever rows it comes with.
    terms = sorted(set(chain.from_iterable(rows)))
    column_of = {term: column for column, term in enumerate(terms)}
    columns = np.fromiter(map(column_of.__getitem__, chain.from_iterable(rows)), dtype=np.int32)
    starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    counts = csr_array((np.ones(len(columns), dtype=np.float32), columns, starts), shape=(len(rows), len(terms)))
    counts.sum_duplicates()
    return counts, terms
