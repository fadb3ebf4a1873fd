"""From a query to its terms. A term is a pattern for each column of `motion_words` in which it may be found."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from parliament_assets.folding import fold
from parliament_assets.queries.phrases import Phrase, joined
from parliament_assets.queries.words.rules import FILLERS, RULES
from parliament_assets.queries.words.vocabulary import SHORTEST_PART, SearchVocabulary

TEXT_COLUMNS = ("subject", "body", "dossier")
NOTHING = "#"  # no column has it


class QueryTerm(NamedTuple):
    typed: str
    patterns: dict[str, str]
    literal: str = ""  # for a word, the pattern without its synonyms and parts
    alone: str = ""  # and that without its compounds
    meaning: str = ""  # how it was read, if not as a word
    parts: tuple[str, ...] = ()  # of a compound that is also looked for apart
    synonyms: tuple[str, ...] = ()
    is_request: bool = False
    is_party: bool = False


def in_words(text: str) -> str:
    """As `motion_words` writes it."""
    return " ".join(re.findall(r"[^\W_]+", fold(text)))


class QueryReader:
    def __init__(self, vocabulary: SearchVocabulary, parties: Mapping[str, list[str]]) -> None:
        """`parties` has for each spelling, `in_words`, the names that the party has had."""
        self.vocabulary, self.parties = vocabulary, parties

    def terms(self, query: str) -> list[QueryTerm]:
        pieces = re.findall(RULES["pieces"], " ".join(fold(query).replace("_", " ").split()))
        plain = [in_words(word) for *_, word in pieces]
        terms: dict[str, QueryTerm] = {}
        fillers: dict[str, QueryTerm] = {}
        at = 0
        while at < len(pieces) and len(terms) < RULES["most_terms"]:
            size, term = self._longest_name(plain[at : at + RULES["longest_name"]], query)
            if term := term or _exact(*pieces[at]) or self._in_company(plain, at):
                (fillers if term.typed in FILLERS else terms).setdefault(term.typed, term)
            at += size
        return list((terms or fillers).values())[: RULES["most_terms"]]

    def word(self, typed: str, joined: Iterable[str] = ()) -> QueryTerm:
        """A word, or words that belong together. `joined` are compounds of it with its neighbours in the query."""
        vocabulary = self.vocabulary
        literal, synonyms = self._spellings(typed), self._synonyms(typed)
        wider = [_one_of(joined), *(spelling for other in synonyms for spelling in self._spellings(other))]
        forms = vocabulary.forms(typed)
        is_rare = typed.isalpha() and not synonyms and vocabulary.count(forms) < vocabulary.rare_below
        if parts := vocabulary.parts(typed) if is_rare else None:
            is_established = vocabulary.count(vocabulary.containing(typed)) >= RULES["established_count"]
            first, last = map(vocabulary.forms, parts)
            wider += _near(first, last, RULES["close_gap"]) if is_established else self._apart(*parts)
        elif is_rare and len(typed) >= SHORTEST_PART and not vocabulary.containing(typed):
            literal.append(_one_of(vocabulary.starting(typed)))  # it may be half typed
        patterns = dict.fromkeys(TEXT_COLUMNS, _either([*literal, *wider])) | {"names": f" {typed} "}
        is_request = typed.isdigit() or any(forms.intersection(line) for line in RULES["requests"])
        return QueryTerm(
            typed, patterns, _either(literal), _either(forms), "", parts or (), tuple(synonyms), is_request
        )

    def _longest_name(self, plain: list[str], query: str) -> tuple[int, QueryTerm | None]:
        """A party, a kind of motion or a fixed phrase at the start, with the number of pieces that it takes."""
        for size in range(len(plain), 0, -1):
            if not all(plain[:size]):
                continue
            name = " ".join(plain[:size])
            if name in self.parties and (name not in RULES["party_words"] or name.upper() in query):
                labels = _one_of(re.sub(r"[^a-z0-9 ]", ".", party.lower()) for party in self.parties[name])
                meaning = Phrase("label.signer", names=joined("or", self.parties[name]))
                return size, QueryTerm(name, {"labels": rf"\|{labels}\|"}, meaning=meaning, is_party=True)
            for kind in RULES["kinds"]:
                if name in kind["names"]:
                    return size, QueryTerm(name, kind["patterns"], meaning=_meaning(kind["meaning"]))
                if name in kind["also"]:
                    patterns = self.word(name).patterns
                    for column, pattern in kind["patterns"].items():
                        patterns[column] = f"{patterns.get(column, NOTHING)}|{pattern}"
                    meaning = Phrase("reading.word_or", meaning=_meaning(kind["meaning"]))
                    return size, QueryTerm(name, patterns, meaning=meaning)
            if size > 1 and any(name in line for line in RULES["synonyms"]):
                return size, self.word(name)
        return 1, None

    def _in_company(self, plain: list[str], at: int) -> QueryTerm | None:
        """The word at that place. Of `gas winning`, both words find gaswinning."""
        if len(plain[at]) < 2:
            return None
        pairs = [plain[start : start + 2] for start in (at - 1, at) if 0 <= start < len(plain) - 1]
        pairs = [pair for pair in pairs if all(pair) and not FILLERS.intersection(pair)]
        forms = {form for pair in pairs for link in RULES["links"] for form in self.vocabulary.forms(link.join(pair))}
        return self.word(plain[at], forms & self.vocabulary.counts.keys())

    def _spellings(self, typed: str) -> list[str]:
        """As one word or inside one, and with a space or hyphen in it: e-bike, CO2-heffing, af te schaffen."""
        vocabulary, whole = self.vocabulary, typed.replace(" ", "")
        spellings = [_one_of(vocabulary.containing(whole))]
        if whole != typed:
            start, _, last = typed.rpartition(" ")
            return [*spellings, f"{start} {_one_of(vocabulary.forms(last))}"]
        for at in range(1, 0 if whole.isdigit() else len(whole) - 1):
            start, rest = whole[:at], whole[at:]
            if start in vocabulary.counts and rest not in FILLERS:
                ends = _one_of(vocabulary.forms(rest) & vocabulary.counts.keys())
                spellings.append(f"{start} {'te ' if start in FILLERS else ''}{ends}")
        return spellings

    def _apart(self, first: str, last: str) -> list[str]:
        """The parts near each other. A huurprijs is another price, so the last part may only start a compound."""
        vocabulary = self.vocabulary
        firsts = {found for word in (first, *self._synonyms(first)) for found in vocabulary.containing(word)}
        lasts: set[str] = set()
        for word in (last, *self._synonyms(last)):
            forms = tuple(vocabulary.forms(word))
            lasts |= {found for found in vocabulary.containing(word) if found.startswith(forms) or found in firsts}
        return [_one_of(firsts & lasts), *_near(firsts, lasts, RULES["gap"])]

    def _synonyms(self, word: str) -> list[str]:
        forms = self.vocabulary.forms(word)
        lines = (line for line in (*RULES["requests"], *RULES["synonyms"]) if forms.intersection(line))
        return [other for line in lines for other in line if other not in forms]


def _meaning(words: str) -> Phrase:
    return Phrase(f"meaning.{in_words(words).replace(' ', '_')}")


def _exact(quoted: str, case: str, paper: str, word: str) -> QueryTerm | None:
    """A term that needs no vocabulary."""
    if case:
        return QueryTerm(case, {"labels": rf"\|{case}"})
    if paper:
        number = re.sub(r",? nr\.? ?| (?=[ivx])", "-", paper).replace(" ", "")
        amount = dict.fromkeys(TEXT_COLUMNS, f" {number[:2]} ?{number[2:]} ") if number.isdigit() else {}
        return QueryTerm(number, amount | {"labels": rf"\|{number}[|-]"})
    if words := in_words(word if len(word) > RULES["longest_word"] else quoted):
        return QueryTerm(f'"{words}"', dict.fromkeys((*TEXT_COLUMNS, "names"), f" {words} "))
    return None


def _near(ones: set[str], others: set[str], gap: int) -> list[str]:
    return [rf"{_one_of(a)} (?:\S+ ){{0,{gap}}}{_one_of(b)}" for a, b in ((ones, others), (others, ones))]


def _one_of(words: Iterable[str]) -> str:
    return f"(?:{'|'.join(sorted(words)) or NOTHING})"


def _either(patterns: Iterable[str]) -> str:
    return f" {_one_of({pattern for pattern in patterns if NOTHING not in pattern})} "
