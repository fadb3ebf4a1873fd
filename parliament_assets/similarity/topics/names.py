"""Names each topic by the words that set its motions apart."""

from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from parliament_assets.similarity.topics.vocabulary import TopicTerm, TopicVocabulary
from parliament_assets.similarity.topics.words import beginning_of

COUNT_WORDS, NAME_WORDS = 10, 3
OWNED_SHARE = 0.2  # of a word's motions lie in its topic, and in no other topic more
NAMING_SHARE = 0.1  # of a topic's motions use each word of its name
ALONE_SHARE = 0.06  # of those as a word by itself; else it is a fragment, as kern of kernenergie
MIN_GAIN = 0.05  # for fewer of the motions, a word does not push a more distinctive one out of the name
LEGIBLE_SHARE = 0.65  # of a topic's motions hold its name as it is spelled, or other forms are tried


class Naming(NamedTuple):
    """Rows of the vocabulary, the most distinctive first."""

    name: list[int]
    words: list[int]  # they begin with the name


def name_topics(members: csr_array, vocabulary: TopicVocabulary, is_foreign: NDArray[np.bool_]) -> list[Naming]:
    """`members` is topics x motions, and `is_foreign` topics x the terms that they may not take.

    No two topics get the same word, and one may get none.
    """
    if not members.shape[0]:
        return []
    terms, uses, uses_alone = vocabulary
    counts, counts_alone = (members @ uses.T).toarray(), (members @ uses_alone.T).toarray()
    sizes, totals = members.sum(axis=1)[:, None], uses.sum(axis=1)
    inside, outside = counts / sizes, (totals - counts + 1) / (uses.shape[1] - sizes + 1)
    is_owner = (np.arange(len(counts))[:, None] == counts.argmax(axis=0)) & (counts >= OWNED_SHARE * totals)
    scores = (is_owner & ~is_foreign) * np.sqrt(counts * counts_alone) * np.log1p(inside / outside)
    may_name = (inside >= NAMING_SHARE) & (counts_alone >= ALONE_SHARE * counts)
    may_name &= np.array([not term.is_modifier for term in terms])
    namings = []
    for topic, (row, motions) in enumerate(zip(scores, members.tolil().rows, strict=True)):
        ranked: list[int] = np.argsort(-row, kind="stable")[: min(np.count_nonzero(row), COUNT_WORDS)].tolist()
        fit = [at for at in ranked if may_name[topic, at]]
        candidates = list(_varied(fit[:1] + [at for at in fit[1:] if not terms[at].is_adjective], terms))
        name = [candidates[at] for at in _covering(uses[candidates][:, motions].toarray() > 0)] if candidates else []
        namings.append(Naming(name, list(dict.fromkeys(name + ranked))))
    return namings


def _covering(is_used: NDArray[np.bool_]) -> list[int]:
    """Of ranked words x motions: the first word, then those that speak for most of the motions that are left."""
    chosen = [0]
    while len(chosen) < min(NAME_WORDS, len(is_used)):
        gains = (is_used & ~is_used[chosen].any(axis=0)).mean(axis=1)
        gains[gains < MIN_GAIN] = 0
        gains[chosen] = -1
        chosen.append(int(gains.argmax()))
    return sorted(chosen)


def spelled(rows: list[int], terms: list[TopicTerm]) -> list[str]:
    """For a reader, who needs no second form of a word."""
    return [terms[row].spelling for row in _varied(rows, terms)]


def spelled_name(rows: list[int], terms: list[TopicTerm], texts: list[str]) -> list[str]:
    """In forms that the topic's own texts hold: grens rather than grenzen, if they are on grenscontroles."""
    name, folded = spelled(rows, terms), [text.lower() for text in texts]

    def share(words: list[str]) -> float:
        beginnings = list(map(beginning_of, words))
        return sum(any(beginning in text for beginning in beginnings) for text in folded) / len(folded)

    others = [(at, form) for at, row in enumerate(_varied(rows, terms)) for form in terms[row].other_forms]
    swapped = ([*name[:at], form, *name[at + 1 :]] for at, form in others)
    extended = ([*name[: NAME_WORDS - 1], form] for _, form in others)
    options = [name, *swapped, *extended]
    return next((option for option in options if share(option) >= LEGIBLE_SHARE), None) or max(options, key=share)


def _varied(rows: Iterable[int], terms: list[TopicTerm]) -> Iterator[int]:
    """Without other forms of a word that was given before: not both Israël and Israëlische."""
    given: list[str] = []
    for row in rows:
        words = terms[row].spelling.lower().split()
        if not any(_are_alike(word, other) for word in words for other in given):
            given += words
            yield row


def _are_alike(word: str, other: str) -> bool:
    shared = len(list(takewhile(bool, map(str.__eq__, word, other))))
    shorter, longer = sorted((len(word), len(other)))
    return word == other or shared >= max(3, shorter - 2, longer - 3)
