"""Reads a text as the stems of its words, and of what they begin with: Dutch writes a compound as one word."""

import re
from functools import lru_cache

WORD = re.compile(r"[^\W\d_][^\W_]*+(?:[-'\u2019][^\W_]++)*+-?")  # with the hyphen of "gewelds- en zedenzaken"
WORD_AND_NEXT = re.compile(rf"({WORD.pattern})(?=(?: ({WORD.pattern}))?)")
INFLECTION = re.compile(r"(?<=.{4})(?:en|(?<=[elmnr])s|(?<![aeiou])e)$|['\u2019]\w*$")
DOUBLED = re.compile(r"(?<=..)(?:([aeou])\1(?=[^aeiou]$)|([^aeiou])\2$)")
UNVOICED = {"z": "s", "v": "f"}
FIRST_PART, LAST_PART = 4, 3  # least letters of a compound's parts; with fewer, politie would begin politieke


def stem_of(word: str) -> str:
    """The same for student and studenten, school and scholen, wolf and wolven."""
    return _respelled(beginning_of(word))


def beginning_of(word: str) -> str:
    """What a reader knows it by: student for studenten, but schol for scholen."""
    return INFLECTION.sub("", word.lower())


def _respelled(stem: str) -> str:
    """Without what Dutch spelling changes before an ending."""
    stem = DOUBLED.sub(r"\1\2", stem)
    return stem[:-1] + UNVOICED.get(stem[-1:], stem[-1:])


@lru_cache(maxsize=100_000)
def stems_within(word: str) -> frozenset[str]:
    """Its own stem and all that its first part could have: stikstofuitstoot speaks of stikstof."""
    stems = {stem_of(word)}
    for piece in word.lower().split("-"):
        beginnings = (piece[:end] for end in range(FIRST_PART, len(piece) - LAST_PART + 1))
        stems.update([stem_of(piece)], map(_respelled, beginnings))
    return frozenset(stems)


def stems_in(text: str) -> set[str]:
    """With each two adjacent words, for the terms that are a phrase."""
    found = WORD_AND_NEXT.findall(text.lower())
    return {f"{word} {following}" for word, following in found}.union(*(stems_within(word) for word, _ in found))
