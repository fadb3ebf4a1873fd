"""How the local embedder reads a text: as words, and each word as its runs of four and five characters."""

import re

import numpy as np
from numpy.typing import NDArray

from parliament_assets.folding import fold

WORD = re.compile(r"\w{2,40}")


def words_of(text: str) -> list[str]:
    return WORD.findall(fold(text))


def ngrams_of(word: str) -> list[str]:
    """Dutch writes compounds as one word; n-grams let stikstofuitstoot meet stikstofbeleid."""
    padded = f" {word} "
    return [padded[start : start + size] for size in (4, 5) for start in range(len(padded) - size + 1)]


def damped(counts: NDArray[np.float32]) -> NDArray[np.float32]:
    """The weight of a word that a text has so many times."""
    return 1 + np.log(counts)
