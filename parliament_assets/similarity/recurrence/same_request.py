"""Whether two motions ask the same thing. It goes by their words alone, so it is the same under every embedder."""

import re
import tomllib
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from parliament_assets.ingest.texts.titles import subject_of
from parliament_assets.similarity.embedding.ngrams import words_of
from parliament_assets.similarity.recurrence.requests import operative_part
from parliament_assets.similarity.words import WordWeights, stem_of

SAME = 0.68  # the score from which two motions ask the same
# Subjects that agree are borne out by texts that agree this much less, since those spell out more.
TEXT_ALLOWANCE = 0.25
LIGHTEST = 0.5  # of an unknown word's weight: what a common word and a stance weigh
# A weighty word that the other request lacks narrows it: 'in schools', 'for young offenders'.
WEIGHTY, NARROWED = 0.65, 0.95
FEWEST_WORDS = 3  # of a request without a weighty one
GRAM, CHANCE_GRAMS = 4, 0.4  # letters in a run; the share of its runs that any word may have in another phrase

_VOCABULARY = tomllib.loads(files(__package__).joinpath("vocabulary.toml").read_text(encoding="utf-8"))
FILLERS = frozenset(map(stem_of, _VOCABULARY["fillers"].split()))
STANCES = {stem_of(word): stance for stance, words in _VOCABULARY["stances"].items() for word in words.split()}
STANCE_NAMES = frozenset(STANCES.values())
SEPARATED = re.compile(r"\b(aan|af|bij|door|in|na|op|over|stop|tegen|terug|toe|uit|voort|vrij) te (?=\w)")
OPPOSED = re.compile(
    r"\b(?:uitspreken|stemmen|keren|pleiten|inzetten) tegen\b|\btegen\b(?=.*\b(?:stemmen|spreken|uitspreken|pleiten)\b)"
    r"|van tafel"
)
NO_NEGATION = re.compile(r"al dan niet|niet alleen")
REPORTING = re.compile(r",? en (?:\w+ )?de kamer\b[^;]*?(?:informeren|rapporteren|berichten|sturen)[^;]*")
ASIDE = re.compile("zodat|opdat|teneinde|waardoor|omdat|aangezien|met als doel")  # a reason is not part of the stance
CLAUSE_END = re.compile(rf"; |,? en | (?=(?:{ASIDE.pattern}|waarbij) )")
AMOUNT = re.compile(
    r"(?<![\w.,-])(?!(?:19|20)\d\d\b)\d+(?:[.,]\d+)*(?!\d| (?:jan|feb|maart|apr|mei|ju[nl]|aug|sep|okt|nov|dec))"
)
# These are about their own occasion, however alike the words: this minister, this formation, this bill.
FORMULA = re.compile(
    r"vertrouwen\b.*\b(?:opzeg|opgezegd)|\b(?:opzeggen|zegt|geen)\b.*\bvertrouwen|wantrouwen|\bafkeur|\bkeurt\b|\btreurnis"
    r"|\b(?:in)?formateur|\bverkenner|controversieel|verkiezingen\b.*\buitschrijven|uitschrijven\b.*\bverkiezingen"
    r"|\b(?:evaluatie|horizon|voorhang|nahang)(?:bepaling|procedure)|invoeringstoets"
)
AT_HAND = re.compile(r"\b(?:het|dit|de|deze) (?:wet|wetsvoorstel|voorstel|begroting|besluit|motie|debat|stemming)\b")


class Phrase(NamedTuple):
    weights: dict[str, float]  # by stem
    weight: float
    stance: frozenset[str]
    amounts: frozenset[str]


class Request(NamedTuple):
    subject: Phrase
    text: Phrase | None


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

    def _read_phrase(self, text: str) -> Phrase:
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
        return Phrase(weights, sum(weights.values()), frozenset(stance), frozenset(AMOUNT.findall(text)))

    def _read_word(self, word: str) -> tuple[str, float] | None:
        """Its stem or its stance, with a weight. None for a filler."""
        stem = stem_of(word)
        if stem in STANCES:
            return STANCES[stem], LIGHTEST
        if stem in FILLERS or word.isdecimal():
            return None
        return stem, max(self._weights.of(stem) / self._weights.unknown, LIGHTEST)


def request_score(one: Request | None, other: Request | None) -> float:
    """From 0 to 1. The texts decide where there are any; the subjects can only speak for texts that bear them out."""
    if not (one and other):
        return 0
    by_text = _agreement(one.text or one.subject, other.text or other.subject)
    if by_text + TEXT_ALLOWANCE < SAME or not (one.text or other.text):
        return by_text
    return max(by_text, min(_agreement(one.subject, other.subject), by_text + TEXT_ALLOWANCE))


def _agreement(one: Phrase, other: Phrase) -> float:
    """Mostly how much of the longer phrase is in the shorter one: a request with more in it is another request."""
    if one.stance != other.stance or not (one.amounts <= other.amounts or other.amounts <= one.amounts):
        return 0
    shares = []
    for first, second in ((one, other), (other, one)):
        shares.append(_share_within(first, second))
        if shares[-1] < SAME - TEXT_ALLOWANCE:
            return 0
    return float(min(shares) * max(shares) ** 0.5)


def _share_within(one: Phrase, other: Phrase) -> float:
    """Of the weight of one's words. A compound counts as far as its parts are there."""
    missing, factor, theirs = 0.0, 1.0, " ".join(other.weights)
    for stem, weight in one.weights.items():
        if stem in other.weights:
            continue
        if f"on{stem}" in other.weights and f"on{stem}" not in one.weights:  # wenselijk, onwenselijk
            return 0
        grams = _grams(stem)
        share = sum(map(theirs.__contains__, grams)) / len(grams) if grams else 0
        missing += weight * min((1 - share) / (1 - CHANCE_GRAMS), 1)
        if weight >= WEIGHTY and share <= 0.5:
            factor = NARROWED
    return factor * (1 - missing / one.weight) if one.weight else 0


@lru_cache(maxsize=1 << 16)
def _grams(stem: str) -> frozenset[str]:
    return frozenset(stem[start : start + GRAM] for start in range(len(stem) - GRAM + 1))


def _normal(text: str) -> str:
    text = SEPARATED.sub(r"\1", NO_NEGATION.sub("", REPORTING.sub("", text.lower())))
    return OPPOSED.sub("niet", text)
