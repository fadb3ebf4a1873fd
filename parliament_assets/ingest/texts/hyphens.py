"""Joins printed lines, and tells a hyphen that only broke a Dutch word from one that belongs to it."""

import re

BROKEN_WORD = re.compile(r"(?<!\w)(\w+)-\n(\w+)")
CONJUNCTIONS = {"en", "of", "als", "noch", "dan", "tot"}  # land- en tuinbouw
ALWAYS_HYPHENATED = {"niet", "non", "ex", "oud", "sociaal", "mbo", "hbo", "vmbo", "wo", "cao"}
CLASHING_VOWELS = {"aa", "ae", "ai", "au", "ee", "ei", "eu", "ie", "ii", "oe", "oi", "oo", "ou", "ui", "uu"}


def mend_hyphens(paragraphs: list[str]) -> list[str]:
    whole = " ".join(paragraphs).lower()

    def rejoin(match: re.Match[str]) -> str:
        head, tail = match.groups()
        if (head + tail).lower() in whole:
            return head + tail
        if tail in CONJUNCTIONS:
            return head + tail if head.endswith(("aai", "oei", "ooi", "euw")) else f"{head}- {tail}"  # but groei-en
        belongs = f"{head}-{tail}".lower() in whole or _needs_hyphen(head, tail)
        return f"{head}-{tail}" if belongs else head + tail

    return [BROKEN_WORD.sub(rejoin, paragraph).replace("\n", " ") for paragraph in paragraphs]


def _needs_hyphen(head: str, tail: str) -> bool:
    is_abbreviation = not head[-1].islower() or not re.search("[aeiouyà-ü]", head, re.IGNORECASE)
    return (
        is_abbreviation
        or not tail[0].islower()
        or head.lower() in ALWAYS_HYPHENATED
        or head[-1] + tail[0] in CLASHING_VOWELS
    )
