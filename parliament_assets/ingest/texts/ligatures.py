"""Writes ligatures as their letters. NFKC would also change other text, such as m², and a changed text is paid for."""

import re
from unicodedata import normalize

LIGATURE = re.compile("[Ĳĳ\ufb00-\ufb06]")


def without_ligatures(text: str) -> str:
    return text if text.isascii() else LIGATURE.sub(lambda found: normalize("NFKC", found[0]), text)
