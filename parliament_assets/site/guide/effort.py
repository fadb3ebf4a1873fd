"""How hard a request is to read alone, by how common its words are and how often the Kamer takes up its subject."""

import math
import re

import numpy as np
from duckdb import DuckDBPyConnection

from parliament_assets.compass.geometry.choices import Floats
from parliament_assets.compass.votes import packed
from parliament_assets.folding import fold
from parliament_assets.site.guide.candidates import Candidate
from parliament_assets.site.guide.wording import ACTS, DENIALS, FIRM_ACTS, INSTRUMENTS, VAGUE, acts_in

COMMON, MOST_PER_QUARTER = 30, 6  # motions that have a word; one debate does not make it common
LARGE_TOPIC = 100  # motions
SHORT, LONG_WORD = 10, 16  # words, letters
PROPER_NAME = re.compile(r"\b[A-Z]\w+")
DEFINITE = re.compile(r"\b(?:de|het) (?:\w+e )?(\w+)")
DATED = re.compile(r"\b(?:20\d\d|komende?|volgend|aanstaande|eerstvolgende|zomer|reces)\b")  # soon overtaken

WORD_COUNTS = f"""
    select word, sum(least(count_motions, {MOST_PER_QUARTER})) from window_words
    where word in (select unnest(string_split($words, chr(10)))) group by word"""


def reading_effort(db: DuckDBPyConnection, candidates: list[Candidate]) -> Floats:
    """Near 0 for a short, firm request in common words, on a subject that many motions are on; about 1 per flaw."""
    parts = [[part for word in one.statement.words for part in re.split("['-]", word)] for one in candidates]
    distinct = sorted({part for own in parts for part in own if part.isalpha() and len(part) > 2} - ACTS)
    counts = dict(db.execute(WORD_COUNTS, {"words": packed(distinct)}).fetchall())
    common = min(max([2, *counts.values()]), COMMON)  # in a short record no word gets that far
    rarity = {word: _shortfall(counts.get(word, 1), common) for word in distinct}
    efforts = [_of_words(one, own, rarity) + _of_subject(one) for one, own in zip(candidates, parts, strict=True)]
    return np.array(efforts)


def _of_words(candidate: Candidate, parts: list[str], rarity: dict[str, float]) -> float:
    statement = candidate.statement
    words, names = statement.words, map(fold, PROPER_NAME.findall(statement.request))
    taken_as_known = [*names, *DEFINITE.findall(" ".join(parts))]
    return (
        max(len(words) - SHORT, 0) / 4
        + 2 * sum(rarity.get(word, 0) for word in parts + taken_as_known)
        + sum(len(word) >= LONG_WORD for word in parts) / 2
        + 1.5 * sum(word in VAGUE for word in parts)
        + 3 * sum(word.endswith(INSTRUMENTS) for word in parts)
        + FIRM_ACTS.isdisjoint(acts_in(words)) * len(words) / 3
        + sum(word in ("en", "of") for word in words)
        + (not DENIALS.isdisjoint(words)) / 2
        + bool(DATED.search(statement.text))
        + (not statement.is_official) / 4
    )


def _of_subject(candidate: Candidate) -> float:
    plain = " ".join(candidate.statement.words)
    return (
        _shortfall(candidate.topic_size or 1, LARGE_TOPIC)
        + (not any(fold(word) in plain for word in candidate.topic_words or ()))
        + (not candidate.is_repeated)
    )


def _shortfall(count: int, enough: int) -> float:
    """From 1 for a single motion to 0 for enough of them."""
    return max(1 - math.log(count, enough), 0)
