"""Names each topic by the words that set its motions apart."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from importlib.resources import files
from itertools import islice, takewhile
from math import log

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection
from numpy.typing import NDArray

Term = tuple[str, ...]  # a word, or two that belong together
COUNT_WORDS = 10
WORD = r"[^\W\d_][^\W_]*+(?:-[^\W_]++)*+"
WORD_AND_NEXT = re.compile(rf"({WORD})(?=(?: ({WORD}))?)")
# Ministers and foreign leaders hold no seat, but the texts introduce them by their office.
TITLED_PERSON = re.compile(
    r"\b(?:[Mm]inister|[Ss]taatssecretaris|[Pp]resident|[Pp]remier|[Kk]abinet|[Cc]ommissie|[Rr]apport|heer|mevrouw)"
    r"[ -](?:(?:Van|De|El|Ter) (?:de[rn]? )?)?([A-Z][^\W\d_A-Z]+)\b"
)
TITLED_SHARE = 0.1  # of a word's texts; less is a turn of phrase, as in 'het rapport Groningen'
PHRASE_SHARE = 0.6  # a word is given with its neighbour if they stand together in this share of its texts
MODIFIER_SHARE = 0.75
MIN_PHRASE_TEXTS = 5
NAMES = """
    select mp_name from mp_metadata
    union select unnest(submitters).name from motions
    union select unnest([party, name]) from parties
    union select party from party_votes"""


def name_topics(db: DuckDBPyConnection, motion_ids: pa.Array, topic_ids: NDArray[np.int32]) -> dict[int, list[str]]:
    """The words of each topic, the most distinctive first."""
    db.register("labelled", pa.table({"motion_id": motion_ids, "topic_id": topic_ids}))
    query = "select topic_id, coalesce(text, '') from labelled left join motion_texts using (motion_id)"
    texts = db.sql(query).fetchall()
    db.unregister("labelled")
    return distinctive_words(texts, [name for (name,) in db.sql(NAMES).fetchall() if name])


def distinctive_words(texts: Sequence[tuple[int, str]], names: Iterable[str]) -> dict[int, list[str]]:
    """`texts` are (topic_id, text). No part of the `names` is used, unless it is written as an ordinary word."""
    spellings: Counter[str] = Counter()
    counts: dict[int, Counter[str]] = defaultdict(Counter)
    pairs: dict[int, Counter[tuple[str, str]]] = defaultdict(Counter)
    for topic_id, text in texts:
        found = set(WORD_AND_NEXT.findall(text))
        spellings.update({word for word, _ in found})
        counts[topic_id].update({word.lower() for word, _ in found})
        pairs[topic_id].update({(word.lower(), following.lower()) for word, following in found if following})
    titled = Counter(name for _, text in texts for name in TITLED_PERSON.findall(text))
    allowed = _allowed(
        spellings, [*names, *(name for name, n in titled.items() if n >= TITLED_SHARE * spellings[name])]
    )
    sizes, totals = Counter(topic_id for topic_id, _ in texts), sum(counts.values(), Counter[str]())

    modifiers = _modifiers(totals, sum(pairs.values(), Counter[tuple[str, str]]()), allowed)

    def ranked(topic_id: int) -> list[str]:
        scores = {}
        for word in sorted(allowed.keys() & counts[topic_id]):
            inside = counts[topic_id][word] / sizes[topic_id]
            outside = (totals[word] - counts[topic_id][word] + 1) / (len(texts) - sizes[topic_id] + 1)
            scores[word] = inside * log(1 + inside / outside)
        return sorted(scores, key=scores.__getitem__, reverse=True)

    words = {}
    for topic_id in counts:
        phrases = _phrases(counts[topic_id], pairs[topic_id], allowed)
        terms = _varied(
            phrases.get(word, (word,)) for word in ranked(topic_id) if word in phrases or word not in modifiers
        )
        words[topic_id] = [" ".join(allowed[word] for word in term) for term in islice(terms, COUNT_WORDS)]
    return words


def _allowed(spellings: Counter[str], names: list[str]) -> dict[str, str]:
    """The usual spelling of each word that may name a topic, by its lower case."""
    listing = files(__package__).joinpath("stop_words.txt").read_text(encoding="utf-8")
    stop_words = set(re.sub("#.*", "", listing).split())
    name_parts = {part.lower() for name in names for part in re.split(r"[\W_]+", name)}
    usual = {word.lower(): word for word in sorted(spellings, key=lambda word: (spellings[word], word))}
    return {
        folded: word
        for folded, word in usual.items()
        if folded not in stop_words
        and (len(word) > 2 or (len(word) == 2 and word.isupper()))
        and not any(not part.islower() and part.lower() in name_parts for part in word.split("-"))
    }


def _modifiers(counts: Counter[str], pairs: Counter[tuple[str, str]], allowed: dict[str, str]) -> set[str]:
    """Words that lean on the next one, such as digitale or Europese. On their own they make a poor name."""
    leaning: Counter[str] = Counter()
    for (word, following), count in pairs.items():
        leaning[word] += count * (following in allowed)
    return {
        word
        for word, count in leaning.items()
        if word.endswith("e") and count >= max(MIN_PHRASE_TEXTS, MODIFIER_SHARE * counts[word])
    }


def _phrases(counts: Counter[str], pairs: Counter[tuple[str, str]], allowed: dict[str, str]) -> dict[str, Term]:
    """For the words that seldom stand alone, such as openbaar, their usual pair: openbaar vervoer."""
    frequent = sorted((count, pair) for pair, count in pairs.items() if count >= MIN_PHRASE_TEXTS)
    return {
        word: pair
        for count, pair in frequent
        for word in pair
        if count >= PHRASE_SHARE * counts[word] and all(part in allowed for part in pair)
    }


def _varied(terms: Iterable[Term]) -> Iterator[Term]:
    """Without other forms of a word that was given before: not both student and studenten."""
    given: list[str] = []
    for term in terms:
        if not any(_share_stem(word, other) for word in term for other in given):
            given += term
            yield term


def _share_stem(word: str, other: str) -> bool:
    shared = len(list(takewhile(bool, map(str.__eq__, word, other))))
    shorter, longer = sorted((len(word), len(other)))
    return word == other or shared >= max(3, shorter - 2, longer - 5)
