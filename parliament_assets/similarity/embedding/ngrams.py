"""How the local embedder reads a text: as words, and each word as its runs of four and five characters."""

import re
import unicodedata

import numpy as np
from numpy.typing import NDArray

WORD = re.compile(r"\w{2,40}")
ACCENT = re.compile("[\u0300-\u036f]")


def words_of(text: str) -> list[str]:
    """In lower case and without accents, so that Oekraine is Oekraïne."""
    return WORD.findall((text if text.isascii() else ACCENT.sub("", unicodedata.normalize("NFKD", text))).lower())


def ngrams_of(word: str) -> list[str]:
    """Dutch writes compounds as one word; n-grams let stikstofuitstoot meet stikstofbeleid."""
    padded = f" {word} "
    return [padded[start : start + size] for size in (4, 5) for start in range(len(padded) - size + 1)]


def damped(counts: NDArray[np.float32]) -> NDArray[np.float32]:
    """The weight of a word that a text has so many times."""
    return 1 + np.log(counts)
