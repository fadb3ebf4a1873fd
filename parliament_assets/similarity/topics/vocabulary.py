"""The words that may name a topic, and the motions that use each."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from importlib.resources import files
from statistics import mode
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from parliament_assets.similarity.topics.words import WORD_AND_NEXT, beginning_of, stem_of, stems_within

Pair = tuple[str, str]
# Ministers and foreign leaders hold no seat, but the texts introduce them by their office.
TITLED_PERSON = re.compile(
    r"\b(?:[Mm]inister|[Ss]taatssecretaris|[Pp]resident|[Pp]remier|[Kk]abinet|[Cc]ommissie|[Rr]apport|heer|mevrouw)"
    r"[ -](?:(?:Van|De|El|Ter) (?:de[rn]? )?)?([A-Z][^\W\d_A-Z]+)\b"
)
TITLED_SHARE = 0.1  # of a word's texts; less is a turn of phrase, as in 'het rapport Groningen'
PHRASE_SHARE = 0.6  # a word is given with its neighbour if they stand together in this share of its texts
ADJECTIVE_SHARE = 0.7
MIN_PHRASE_TEXTS = 5
FORM_SHARE = 0.14  # a form that fewer of a word's texts have is rare: they say acute, not acuut
LOWER_CASE_WEIGHT = 4
WORD_SHARE = 0.04  # a stem that is less often a word by itself begins others by accident: slacht in slachtoffer


class TopicTerm(NamedTuple):
    stem: str  # of a phrase, its two words in lower case
    spelling: str
    is_modifier: bool  # it leans on another word, as digitale or Steel does, and would make a poor name
    is_adjective: bool = False  # in its usual form, even if it has another that can stand alone: digitaal
    other_forms: tuple[str, ...] = ()  # that do not begin as the spelling does: school beside scholen


class TopicVocabulary(NamedTuple):
    terms: list[TopicTerm]
    uses: csr_array  # terms x texts, in any inflection or compound
    uses_alone: csr_array  # not counting compounds


def read_vocabulary(texts: Sequence[str], names: Iterable[str], min_texts: int) -> TopicVocabulary:
    """No part of the `names` becomes a term, unless it is written as an ordinary word."""
    spellings: Counter[str] = Counter()
    word_rows: dict[str, set[int]] = defaultdict(set)
    pair_rows: dict[Pair, set[int]] = defaultdict(set)
    for row, text in enumerate(texts):
        found = WORD_AND_NEXT.findall(text)
        spellings.update({word for word, _ in found})
        for word, following in found:
            word_rows[word.lower()].add(row)
            pair_rows[word.lower(), following.lower()].add(row)
    titled = Counter(name for text in texts for name in TITLED_PERSON.findall(text))
    people = [name for name, count in titled.items() if count >= TITLED_SHARE * spellings[name]]
    allowed = _allowed(spellings, [*names, *people])
    counts = {word: len(word_rows[word]) for word in allowed}
    pairs = {pair: len(rows) for pair, rows in pair_rows.items() if pair[0] in allowed and pair[1] in allowed}
    adjectives, phrases = _adjectives(counts, pairs), _phrases(counts, pairs)

    usage = {}
    for stem, (forms, compounds) in _families(allowed, word_rows).items():
        rows, alone = (set().union(*map(word_rows.__getitem__, words)) for words in (compounds, forms))
        rare = {one for one in forms if counts[one] < FORM_SHARE * len(alone)}
        *_, form = min(
            (one in adjectives, one in rare, -_reach(one, compounds, word_rows), -counts[one], one) for one in forms
        )
        is_adjective = max(forms, key=counts.__getitem__) in adjectives
        is_modifier = form in adjectives or form in phrases or (is_adjective and form in rare)
        # The stem too, since the s of grens and accijns is taken for an ending when they stand alone.
        nouns = set() if is_adjective else {*forms, stem} & counts.keys() - adjectives
        others = tuple(allowed[one] for one in _other_forms(form, sorted(nouns), rare))
        usage[TopicTerm(stem, allowed[form], is_modifier, is_adjective, others)] = rows, alone
    for pair in phrases.values():
        phrase, rows = " ".join(pair), pair_rows[pair]
        usage[TopicTerm(phrase, _spelling(phrase, [texts[row] for row in sorted(rows)]), False)] = rows, rows
    terms = sorted(term for term, (rows, alone) in usage.items() if min_texts <= len(rows) <= len(alone) / WORD_SHARE)
    uses, uses_alone = (incidence([usage[term][at] for term in terms], len(texts)) for at in (0, 1))
    return TopicVocabulary(terms, uses, uses_alone)


def _families(allowed: Iterable[str], words: Iterable[str]) -> dict[str, tuple[list[str], list[str]]]:
    """For the stem of each allowed word: its forms, and all words that speak of it."""
    families: dict[str, tuple[list[str], list[str]]] = {}
    for word in sorted(allowed):
        families.setdefault(stem_of(word), ([], []))[0].append(word)
    for word in words:
        for stem in stems_within(word) & families.keys():
            families[stem][1].append(word)
    return families


def _other_forms(form: str, nouns: list[str], rare: set[str]) -> list[str]:
    """A rare singular may still begin many compounds. A rare plural is more often another word."""
    beginning = beginning_of(form)
    return [one for one in nouns if not one.startswith(beginning) and (one not in rare or len(one) < len(form))]


def _reach(form: str, words: list[str], word_rows: dict[str, set[int]]) -> int:
    """How often a reader would find that form in the words: brandstof more often than brandstoffen."""
    beginning = beginning_of(form)
    return sum(len(word_rows[word]) for word in words if word.startswith(beginning))


def incidence(groups: Sequence[Collection[int]], width: int) -> csr_array:
    """One row per group, with a 1 in each of its columns."""
    columns = np.array([column for group in groups for column in sorted(group)], dtype=np.intp)
    starts = np.cumsum([0, *map(len, groups)])
    return csr_array((np.ones(len(columns), dtype=np.float32), columns, starts), shape=(len(groups), width))


def _allowed(spellings: Counter[str], names: list[str]) -> dict[str, str]:
    """The usual spelling of each word that may name a topic, by its lower case."""
    listing = files(__package__).joinpath("stop_words.txt").read_text(encoding="utf-8")
    stop_words = set(re.sub("#.*", "", listing).split())
    name_parts = {part.lower() for name in names for part in re.split(r"[\W_]+", name)}
    # A word that has its capital from titles, as in Wetboek van Strafrecht, is now and then written without.
    ranked = sorted(spellings, key=lambda word: (spellings[word] * (LOWER_CASE_WEIGHT if word.islower() else 1), word))
    usual = {word.lower(): word for word in ranked}
    return {
        folded: word
        for folded, word in usual.items()
        if folded not in stop_words
        and not word.endswith("-")
        and (len(word) > 2 or (len(word) == 2 and word.isupper()))
        and not any(not part.islower() and part.lower() in name_parts for part in word.split("-"))
    }


def _spelling(phrase: str, texts: list[str]) -> str:
    return str(mode(re.findall(re.escape(phrase), "\n".join(texts), re.IGNORECASE) or [phrase]))


def _adjectives(counts: dict[str, int], pairs: dict[Pair, int]) -> set[str]:
    """Those that mostly stand before another word, such as digitale or Europese."""
    leaning: Counter[str] = Counter()
    for (word, _), count in pairs.items():
        leaning[word] += count
    return {
        word
        for word, count in leaning.items()
        if word.endswith("e") and count >= max(MIN_PHRASE_TEXTS, ADJECTIVE_SHARE * counts[word])
    }


def _phrases(counts: dict[str, int], pairs: dict[Pair, int]) -> dict[str, Pair]:
    """For the words that seldom stand alone, such as openbaar, their usual pair: openbaar vervoer."""
    frequent = sorted((count, pair) for pair, count in pairs.items() if count >= MIN_PHRASE_TEXTS)
    return {word: pair for count, pair in frequent for word in pair if count >= PHRASE_SHARE * counts[word]}
