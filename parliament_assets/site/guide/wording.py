"""What the guide shows of a motion, and whether that reads clearly alone."""

import re
import tomllib
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files

from parliament_assets.folding import fold
from parliament_assets.ingest.texts.titles import subject_of
from parliament_assets.similarity.recurrence.phrases import FILLERS, FORMULA, SEPARATED, STANCES
from parliament_assets.similarity.recurrence.requests import operative_part
from parliament_assets.similarity.words import stem_of

_WORDS = tomllib.loads(files(__package__).joinpath("wording.toml").read_text(encoding="utf-8"))
FIRM_ACTS, MILD_ACTS, NEGATIONS, DENIALS, ABBREVIATIONS, VAGUE = (
    frozenset(_WORDS[name].split()) for name in ("acts", "mild_acts", "negations", "denials", "abbreviations", "vague")
)
ACTS = FIRM_ACTS | MILD_ACTS
UNCLEAR = frozenset(word for words in _WORDS["unclear"].values() for word in words.split())
CONDITIONS = frozenset(word for group in ("conditions", "studies") for word in _WORDS["unclear"][group].split())
JARGON_ENDINGS = tuple(word for word in _WORDS["unclear"]["jargon"].split() if len(word) > 4)
INSTRUMENTS = tuple(_WORDS["instruments"].split())
FEWEST_WORDS, MOST_WORDS, LONGEST_WORD = 4, 24, 26  # of the request, after its opening
MOST_SUMMARISED = 40  # words of a request for which its title may stand

OPENING = re.compile(
    r"(?:(?:verzoekt (?:de regering|het kabinet)|roept (?:de regering|het kabinet) op),?(?: om)?"
    r"|(?:spreekt uit|uitspreken) dat) ",
    re.IGNORECASE,
)
WORD = re.compile(r"\w+(?:['-]\w+)*")
ABBREVIATION = re.compile(r"\b(?:\w*[A-Z]\w*[A-Z0-9]\w*|W[a-z]{1,3}\b|[b-df-hj-np-tv-xz]{3,}\b(?<!btw)(?<!tbs))")
# A second request, aside or quotation; a law or paper by name or number; a person's committee or plan; a long name.
INTRICATE = re.compile(
    r"[;:()\"“”«»/]|\bWet\b|\b\d{2} ?\d{3}-|[a-z]-(?:Van|De)\b|(?:commissie|plan|wet|kabinet)-[A-Z]|(?: [A-Z]\w+){3}"
)
# 'Hiertoe' and 'daarvoor'; 'die' and 'dat' where they point instead of opening a clause; 'the' plan or money.
POINTING = re.compile(
    r"\b(?:hier|daar)[a-z]+|(?:^|\b(?:aan|bij|in|met|om|op|van|voor|tot|uit|naar) )(?:die|dat)\b|^ook\b"
    r"|\b(?:de|het) (?:wet|voorstel|plan|plannen|besluit|middelen|geld|budget|fonds|akkoord|verdrag|project|sector"
    r"|bezuiniging|bezuinigingen|korting|verhoging|verlaging|subsidie|verbod|maatregelen|regels|afspraken)\b"
    r"(?! (?:op|van|voor|om|tot|met|over)\b)"
)
SECOND_REQUEST = re.compile(r"\bte \w+,? (?:\w+ )*?(?:en|of|door|om)\b|, en\b")
# An aim or a claim, with which one may disagree apart.
ARGUMENT = re.compile(r"\w om (?:\w+ )+te \w+$|\berkennen dat\b")


@dataclass(frozen=True)
class Statement:
    text: str  # the request as the motion words it, or the subject in its title
    is_official: bool  # from the motion's text

    @classmethod
    def of(cls, title: str | None, body: str | None) -> "Statement":
        request = operative_part(body)
        return cls(request or subject_of(title), bool(request))

    @property
    def sentence(self) -> str:
        """Without the submitter, whom a title names."""
        if self.is_official:
            return f"De Kamer {self.text[:1].lower()}{self.text[1:].rstrip(',;.')}."
        return re.sub(r"^(?:ij|\w)", lambda start: start[0].upper(), self.text)

    @property
    def request(self) -> str:
        """After 'verzoekt de regering' or the like."""
        opening = OPENING.match(self.text)
        return self.text[opening.end() :] if opening else self.text

    @cached_property
    def words(self) -> list[str]:
        return WORD.findall(SEPARATED.sub(r"te \1", fold(self.request)))

    @cached_property
    def subject(self) -> set[str]:
        """The stems of what it is about, apart from what is done to that."""
        stems = {stem_of(word) for word in self.words if word not in ACTS and word not in VAGUE and word[0].isalpha()}
        return {stem for stem in stems if stem not in FILLERS and stem not in STANCES}

    def reads_clearly(self) -> bool:
        """One short request that does something, in everyday words. It errs towards no: there are plenty."""
        request = self.request
        if not FEWEST_WORDS <= request.count(" ") + 1 <= MOST_WORDS or (self.is_official and request == self.text):
            return False
        words = self.words
        if not UNCLEAR.isdisjoint(words) or not acts_in(words) or max(map(len, words)) > LONGEST_WORD:
            return False
        plain = " ".join(words)
        return not (
            sum(word in NEGATIONS for word in words) > 1
            or not self.subject
            or any(word.endswith(JARGON_ENDINGS) for word in words)
            or INTRICATE.search(request)
            or any(found.lower() not in ABBREVIATIONS for found in ABBREVIATION.findall(request))
            or any(pattern.search(plain) for pattern in (POINTING, SECOND_REQUEST, ARGUMENT, FORMULA))
        )


def acts_in(words: list[str]) -> set[str]:
    """Not one that only names a field, as in 'een plan voor het vergroten van'."""
    return {word for at, word in enumerate(words) if word in ACTS and (at < 3 or words[at - 1] != "het")}


def clear_statement(title: str | None, body: str | None) -> Statement | None:
    """The request itself if it reads clearly. Else the title, if that does and the request holds nothing more.

    A request does not read clearly if its title adds to its subject: it left that part to its considerations.
    """
    if request := operative_part(body):
        statement = Statement(request, is_official=True)
        if statement.reads_clearly() and not statement.subject < Statement.of(title, None).subject:
            return statement
        if request.count(" ") >= MOST_SUMMARISED or ";" in request:
            return None
        if not CONDITIONS.isdisjoint(words := statement.words) or SECOND_REQUEST.search(" ".join(words)):
            return None
    if ACTS.isdisjoint(WORD.findall(fold(title or ""))) and " te " not in (title or ""):  # spares most the parsing
        return None
    summary = Statement.of(title, None)
    return summary if summary.reads_clearly() else None
