"""Compares text whatever its case or accents. The site's `folded` does the same, and a browser test holds that."""

import re
from unicodedata import normalize

ACCENT = re.compile("[\u0300-\u036f]")
LATIN_LETTERS = "".join(map(chr, range(0xC0, 0x250)))


def fold(text: str) -> str:
    """In lower case and without accents or ligatures, so that Oekraine is Oekraïne."""
    return (text if text.isascii() else ACCENT.sub("", normalize("NFKD", text))).lower()


def with_any_accents(folded: str) -> str:
    """A regular expression that finds a folded word in text that is not folded, if case is ignored."""
    accented = {letter: "".join(other for other in LATIN_LETTERS if fold(other) == letter) for letter in set(folded)}
    return "".join(f"[{re.escape(letter)}{accented[letter]}]" for letter in folded)
