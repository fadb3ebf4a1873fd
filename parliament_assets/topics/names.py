"""Names each topic by the words that set its motions apart."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from importlib.resources import files
from itertools import takewhile
from math import log

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection
from numpy.typing import NDArray

COUNT_WORDS = 10
WORD = re.compile(r"[^\W\d_][^\W_]*(?:-[^\W_]+)*")
# Ministers and foreign leaders hold no seat, but the texts introduce them by their office.
TITLED_PERSON = re.compile(
    r"\b(?:[Mm]inister|[Ss]taatssecretaris|[Pp]resident|[Pp]remier|[Kk]abinet|[Cc]ommissie|[Rr]apport|heer|mevrouw)"
    r"[ -](?:(?:Van|De|El|Ter) (?:de[rn]? )?)?([A-Z][^\W\d_A-Z]+)"
)
PEOPLE = """
    select mp_name from mp_metadata where mp_name is not null
    union select name from (select unnest(submitters).name as name from motions) where name is not null"""
PARTIES = """
    select party from parties union select name from parties where name is not null
    union select party from mp_metadata where party is not null union select party from party_votes"""


def name_topics(db: DuckDBPyConnection, motion_ids: pa.Array, topic_ids: NDArray[np.int32]) -> dict[int, list[str]]:
    """The words of each topic, the most distinctive first."""
    db.register("labelled", pa.table({"motion_id": motion_ids, "topic_id": topic_ids}))
    texts = db.sql(
        "select topic_id, coalesce(text, '') from labelled left join motion_texts using (motion_id)"
    ).fetchall()
    db.unregister("labelled")
    people, parties = ([name for (name,) in db.sql(query).fetchall()] for query in (PEOPLE, PARTIES))
    return distinctive_words(texts, [*people, *parties])


def distinctive_words(texts: Sequence[tuple[int, str]], names: Iterable[str]) -> dict[int, list[str]]:
    """`texts` are (topic_id, text). No part of the `names` is used, unless it is written as an ordinary word."""
    spellings: Counter[str] = Counter()
    counts: dict[int, Counter[str]] = defaultdict(Counter)
    for topic_id, text in texts:
        words = set(WORD.findall(text))
        spellings.update(words)
        counts[topic_id].update({word.lower() for word in words})
    titled = [name for _, text in texts for name in TITLED_PERSON.findall(text)]
    allowed = _allowed(spellings, [*names, *titled])
    sizes, totals = Counter(topic_id for topic_id, _ in texts), sum(counts.values(), Counter[str]())

    def distinctiveness(word: str, topic_id: int) -> float:
        inside = counts[topic_id][word] / sizes[topic_id]
        outside = (totals[word] - counts[topic_id][word] + 1) / (len(texts) - sizes[topic_id] + 1)
        return inside * log(1 + inside / outside)

    return {
        topic_id: _varied(
            allowed[word]
            for word in sorted(allowed.keys() & found, key=lambda word: (-distinctiveness(word, topic_id), word))
        )
        for topic_id, found in counts.items()
    }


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


def _varied(words: Iterable[str]) -> list[str]:
    """The first words, without other forms of the same: not both student and studenten."""
    chosen: list[str] = []
    for word in words:
        if not any(_share_stem(word.lower(), other.lower()) for other in chosen):
            chosen.append(word)
        if len(chosen) == COUNT_WORDS:
            break
    return chosen


def _share_stem(word: str, other: str) -> bool:
    shared = len(list(takewhile(bool, map(str.__eq__, word, other))))
    return shared >= 3 and shared >= min(len(word), len(other)) - 2 and shared >= max(len(word), len(other)) - 5
