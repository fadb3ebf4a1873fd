"""The exact words of motions: as stems, weighted, and what two motions share of them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple, Self
from zlib import crc32

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from parliament_assets.compass.geometry.choices import Indices
from parliament_assets.compass.geometry.unit_vectors import Matrix
from parliament_assets.similarity.embedding.ngrams import damped, words_of
from parliament_assets.similarity.neighbours import ranks_within

KEPT_WORDS = 16  # of a text, the weightiest
CHECKSUM_BITS = 32
ENDING = re.compile(r"(?<=\w{3})(?:ingen|ing|en|e|s)$")
DOUBLE_LETTER = re.compile(r"([a-z])\1")


@lru_cache(maxsize=1 << 17)
def stem_of(word: str) -> str:
    """One form for verlagen and verlaging, or huur and huren."""
    return DOUBLE_LETTER.sub(lambda pair: pair[1], ENDING.sub("", word))


def stems_of(text: str) -> list[str]:
    """Of an embedded text. Its first line is the subject, which counts twice."""
    subject, _, body = text.partition("\n")
    return 2 * list(map(stem_of, words_of(subject))) + list(map(stem_of, words_of(body)))


class WordWeights(NamedTuple):
    known: Mapping[str, float]
    unknown: float

    def of(self, stem: str) -> float:
        return self.known.get(stem, self.unknown)


class SharedWords(NamedTuple):
    """Per pair of texts."""

    cosine: Matrix
    from_one_word: Matrix  # the largest part of it


class WordVectors(NamedTuple):
    """Sparse rows of unit length. Words go by checksum, so that a new word changes no other row."""

    starts: Indices  # of each row, and the end of the last
    checksums: NDArray[np.uint32]  # ascending within a row
    weights: Matrix

    @classmethod
    def of(cls, texts: Iterable[Sequence[str]], weights: WordWeights) -> Self:
        """From the stems of each text."""
        texts = list(texts)
        checksum_of = {stem: crc32(stem.encode()) for stem in set(chain.from_iterable(texts))}
        stems = sorted(checksum_of, key=lambda stem: (checksum_of[stem], stem))
        number_of = {stem: number for number, stem in enumerate(stems)}
        numbers = np.fromiter(map(number_of.__getitem__, chain.from_iterable(texts)), dtype=np.int64)
        rows = np.repeat(np.arange(len(texts)), [len(text) for text in texts])
        keys, counts = np.unique(rows * len(stems) + numbers, return_counts=True)
        rows, numbers = np.divmod(keys, max(len(stems), 1))
        values = damped(counts.astype(np.float32)) * np.array(list(map(weights.of, stems)), dtype=np.float32)[numbers]
        kept = np.sort(np.lexsort((-values, rows))[ranks_within(rows) <= KEPT_WORDS])
        kept = kept[values[kept] > 0]
        rows, values = rows[kept], values[kept]
        values /= np.sqrt(np.bincount(rows, values**2))[rows]
        checksums = np.array([checksum_of[stem] for stem in stems], dtype=np.uint32)[numbers[kept]]
        return cls(np.searchsorted(rows, np.arange(len(texts) + 1)), checksums, values)

    @classmethod
    def stored(cls, rows: pa.Table) -> Self:
        """From rows of `text_neighbours`."""
        checksums, weights = (rows[name].combine_chunks() for name in ("words", "word_weights"))
        return cls(checksums.offsets.to_numpy().astype(np.intp), checksums.values.to_numpy(), weights.values.to_numpy())

    def columns(self) -> dict[str, pa.Array]:
        return {
            "words": pa.LargeListArray.from_arrays(self.starts, self.checksums),
            "word_weights": pa.LargeListArray.from_arrays(self.starts, self.weights),
        }

    def followed_by(self, other: Self) -> Self:
        starts = np.append(self.starts[:-1], self.starts[-1] + other.starts)
        return type(self)(starts, np.append(self.checksums, other.checksums), np.append(self.weights, other.weights))

    def take(self, rows: Indices) -> Self:
        sizes = np.diff(self.starts)[rows]
        starts = np.append(0, np.cumsum(sizes))
        places = np.arange(starts[-1]) + np.repeat(self.starts[rows] - starts[:-1], sizes)
        return type(self)(starts, self.checksums[places], self.weights[places])

    def shared(self, ones: Indices, others: Indices) -> SharedWords:
        rows, row_of_pair = np.unique(ones, return_inverse=True)
        own, theirs = self.take(rows), self.take(others)
        keys = np.append(own.row_numbers() << CHECKSUM_BITS | own.checksums, np.iinfo(np.int64).max)
        pairs = theirs.row_numbers()
        wanted = row_of_pair[pairs] << CHECKSUM_BITS | theirs.checksums
        places = np.searchsorted(keys, wanted)
        found = np.flatnonzero(keys[places] == wanted)
        products, largest = own.weights[places[found]] * theirs.weights[found], np.zeros(len(ones), dtype=np.float32)
        np.maximum.at(largest, pairs[found], products)
        return SharedWords(np.bincount(pairs[found], products, len(ones)).astype(np.float32), largest)

    def row_numbers(self) -> Indices:
        return np.repeat(np.arange(len(self.starts) - 1), np.diff(self.starts))
