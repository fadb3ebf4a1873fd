"""Reads a request as weighted words, with what it does to its object: stop it, raise it, only look into it."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from parliament_assets.ingest.texts.titles import subject_of
from parliament_assets.similarity.embedding.ngrams import words_of
from parliament_assets.similarity.recurrence.requests import operative_part
from parliament_assets.similarity.words import WordWeights, stem_of

# A word weighs from 0.5, like a common one or a stance, to 1, like one that no other text has.
LIGHTEST, WEIGHTY = 0.5, 0.65
FEWEST_WORDS = 3  # of a request without a weighty one

_VOCABULARY = tomllib.loads(files(__package__).joinpath("vocabulary.toml").read_text(encoding="utf-8"))
FILLERS = frozenset(map(stem_of, _VOCABULARY["fillers"].split()))
STANCES = {stem_of(word): stance for stance, words in _VOCABULARY["stances"].items() for word in words.split()}
STANCE_NAMES = frozenset(STANCES.values())
LEVELS = {word: level for level, words in _VOCABULARY["levels"].items() for word in words.split()}
SEPARATED = re.compile(r"\b(aan|af|bij|door|in|na|op|over|stop|tegen|terug|toe|uit|voort|vrij) te (?=\w)")
OPPOSED = re.compile(
    r"\b(?:uitspreken|stemmen|keren|pleiten|inzetten) tegen\b|(?<=\bniet )tegen\b|van tafel"
    r"|\btegen\b(?=.*\b(?:stemmen|spreken|uitspreken|pleiten|keren)\b)"
)
VERB = re.compile(r"(?:(?<=\bte )\w+en\b|(?<=\bhet )\w+en(?= van\b)|\b\w+en$)")  # or a plural that ends the phrase
NO_NEGATION = re.compile(r"al dan niet|niet alleen")
REPORTING = re.compile(r",? en (?:\w+ )?de kamer\b[^;]*?(?:informeren|rapporteren|berichten|sturen)[^;]*")
ASIDE = re.compile("zodat|opdat|teneinde|waardoor|omdat|aangezien|met als doel")  # a reason is not part of the stance
CLAUSE_END = re.compile(rf"; |,? en | (?=(?:{ASIDE.pattern}|waarbij) )")
AMOUNT = re.compile(
    r"(?<![\w.,-])(?!(?:19|20)\d\d\b)\d+(?:[.,]\d+)*(?!\d| (?:jan|feb|maart|apr|mei|ju[nl]|aug|sep|okt|nov|dec))"
)
SIZE = re.compile(r"€ ?\d|\d ?(?:%|procent|euro\b|miljoen|miljard)")
# These are about their own occasion, however alike the words: this minister, this formation, this bill.
FORMULA = re.compile(
    r"vertrouwen\b.*\b(?:opzeg|opgezegd)|\b(?:opzeggen|zegt|geen)\b.*\bvertrouwen|wantrouwen|\bafkeur|\bkeurt\b|\btreurnis"
    r"|\b(?:in)?formateur|\bverkenner|controversieel|verkiezingen\b.*\buitschrijven|uitschrijven\b.*\bverkiezingen"
    r"|\b(?:evaluatie|horizon|voorhang|nahang)(?:bepaling|procedure)|invoeringstoets"
)
# Without a weighty word these are too: which bill, which debate?
AT_HAND = re.compile(r"\b(?:het|dit|de|deze) (?:wet|wetsvoorstel|voorstel|begroting|besluit|motie|debat|stemming)\b")


class WeighedPhrase(NamedTuple):
    weights: dict[str, float]  # by stem or stance
    weight: float
    stance: frozenset[str]
    amounts: frozenset[str]
    has_size: bool  # it says by how much, in money or per cent
    levels: frozenset[str]  # of government
    verbs: frozenset[str]  # the stems of those that are neither a stance nor a filler


class Request(NamedTuple):
    subject: WeighedPhrase
    text: WeighedPhrase | None


class RequestReader:
    """Reads each distinct request once. The first in `requests` stands for those that cannot recur."""

    def __init__(self, weights: WordWeights) -> None:
        self.requests: list[Request | None] = [None]
        self._numbers: dict[tuple[str, str], int] = {}
        self._weights = weights
        self._phrase, self._word = cache(self._read_phrase), cache(self._read_word)

    def number(self, title: str | None, body: str | None) -> int:
        """The place in `requests` of what this motion asks."""
        key = subject_of(title), operative_part(body) or ""
        if key not in self._numbers:
            self._numbers[key] = len(self.requests)
            self.requests.append(self._read(*map(_normal, key)))
        return self._numbers[key] if self.requests[self._numbers[key]] else 0

    def _read(self, subject: str, text: str) -> Request | None:
        """None for a formula, or a request too vague to be recognised."""
        if FORMULA.search(subject) or FORMULA.search(text):
            return None
        request = Request(self._phrase(subject or text), self._phrase(text) if text else None)
        weights = (request.text or request.subject).weights.values()
        is_vague = max(weights, default=0) < WEIGHTY and (
            len(weights) < FEWEST_WORDS or AT_HAND.search(text or subject)
        )
        return None if is_vague else request

    def _read_phrase(self, text: str) -> WeighedPhrase:
        weights: dict[str, float] = {}
        stance: set[str] = set()
        for clause in CLAUSE_END.split(text):
            words = list(filter(None, map(self._word, words_of(clause))))
            weights.update(words)
            if not ASIDE.match(clause):
                stances = [term for term, _ in words if term in STANCE_NAMES]
                # Not to abolish is to keep.
                is_double = "against" in stances and stances.count("against") % 2 == 0
                stance.update("keep" if is_double and term == "against" else term for term in stances)
        verbs = frozenset(stem_of(word) for word in VERB.findall(text) if stem_of(word) in weights) - STANCE_NAMES
        amounts, has_size = frozenset(AMOUNT.findall(text)), bool(SIZE.search(text))
        levels = frozenset(LEVELS[word] for word in words_of(text) if word in LEVELS)
        return WeighedPhrase(weights, sum(weights.values()), frozenset(stance), amounts, has_size, levels, verbs)

    def _read_word(self, word: str) -> tuple[str, float] | None:
        """Its stem or its stance, with a weight. None for a filler."""
        stem = stem_of(word)
        if stem in STANCES:
            return STANCES[stem], LIGHTEST
        if stem in FILLERS or word.isdecimal():
            return None
        return stem, min(max(self._weights.of(stem) / self._weights.unknown, LIGHTEST), 1)


def _normal(text: str) -> str:
    text = SEPARATED.sub(r"te \1", NO_NEGATION.sub("", REPORTING.sub("", text.lower())))
    return OPPOSED.sub("niet", text).replace("te financieren door", "te dekken door")
