"""The words of the motions, and which of them are forms, compounds or parts of a typed word."""

import re
from collections.abc import Iterable, Mapping

from parliament_assets.queries.words.rules import FILLERS, RULES

NO_FORMS = FILLERS | set(RULES["false_forms"])
LINKS_AFTER = [link for link in RULES["links"] if link not in RULES["plural_links"]]
SHORTEST_PART: int = RULES["shortest_part"]


class SearchVocabulary:
    def __init__(self, counts: Mapping[str, int], count_motions: int) -> None:
        """`counts` has for each word how many motions have it."""
        self.counts = counts
        self.rare_below = max(RULES["rare_count"], RULES["rare_share"] * count_motions)

    def count(self, words: Iterable[str]) -> int:
        return sum(self.counts.get(word, 0) for word in words)

    def forms(self, word: str) -> set[str]:
        """Singular and plural, verb and noun: huren gives huur. Not all of them exist."""
        if word in NO_FORMS or not word.isalpha():
            return {word}
        bases = _rewritten(word, "bases") if re.search(RULES["inflected"], word) else []
        base = next((base for base in bases if base in self.counts and base not in NO_FORMS), word)
        forms = {word, base, *_rewritten(word, "forms"), *_rewritten(base, "forms")} - NO_FORMS
        forms |= {form[:-1] for form in forms if len(form) > 6 and form.endswith("en")}
        if base == word or word.endswith("ingen") or self.count([base]) * RULES["verb_ratio"] < self.count([word]):
            forms.update(_rewritten(word, "verbs"))
        return forms - NO_FORMS

    def containing(self, word: str) -> set[str]:
        """Its forms and the compounds with one of them: rente gives hypotheekrente, but not concurrenten."""
        forms = self.forms(word)
        if len(word) < SHORTEST_PART or word in FILLERS or word.isdigit():
            return forms & self.counts.keys()
        cores = [form for form in forms if not any(other != form and other in form for other in forms)]
        holders = {other for core in cores for other in self.counts if core in other}
        return {other for other in holders if any(self._is_part(form, other) for form in forms)} | self._on_stem(word)

    def starting(self, letters: str) -> set[str]:
        return {word for word in self.counts if word.startswith(letters)}

    def parts(self, word: str) -> tuple[str, str] | None:
        """The two commonest words that it is made of."""
        best, most = None, 0
        for at in range(SHORTEST_PART, len(word) - SHORTEST_PART + 1):
            is_ending = word[at:] in NO_FORMS or word[at:] in RULES["suffixes"]
            if is_ending or not (count_last := self.count(self.forms(word[at:]))):
                continue
            for first in filter(self._is_word, _unlinked(word[:at])):
                if (product := self.count(self.forms(first)) * count_last) > most:
                    best, most = (first, word[at:]), product
        return best

    def _is_part(self, form: str, word: str) -> bool:
        at = word.find(form)
        if at < 0:
            return False
        before, after = word[:at], word[at + len(form) :]
        shortest = SHORTEST_PART + (len(form) <= SHORTEST_PART)  # two short words meet by chance
        is_free = len(form) >= RULES["free_start"]
        firsts = (first for first in _unlinked(before) if len(first) >= shortest)
        starts = not before or is_free or any(map(self._is_made_of_words, firsts))
        ends = not after or len(form) >= RULES["free_end"] or after in RULES["suffixes"]
        rests = (after[len(link) :] for link in LINKS_AFTER if after.startswith(link))
        return starts and (ends or any(len(rest) >= shortest and self._is_made_of_words(rest) for rest in rests))

    def _on_stem(self, word: str) -> set[str]:
        """A verb's stem starts compounds though it never stands alone: gokken gives gokreclame."""
        stems = _stems(word)
        if not stems or any(stem in self.counts or stem in NO_FORMS for stem in stems):
            return set()
        rests = {other: other[len(stems[0]) :] for other in self.starting(stems[0])}
        long = {other: rest for other, rest in rests.items() if len(rest) > SHORTEST_PART and rest not in NO_FORMS}
        return {other for other, rest in long.items() if self._is_made_of_words(rest)}

    def _is_made_of_words(self, letters: str) -> bool:
        """Not every part stands alone in some motion: zoekers is known by zoeken, and noodmaatregelen by its parts."""
        if self._is_word(letters):
            return True
        plurals = (form for form in _rewritten(letters, "forms") if form.endswith("en"))
        relatives = [*_stems(letters), *_rewritten(letters, "verb_of_noun"), *plurals]
        if len(letters) > SHORTEST_PART and letters not in NO_FORMS and any(map(self._is_long_word, relatives)):
            return True
        return any(
            any(map(self._is_long_word, _unlinked(letters[:at]))) and self._is_made_of_words(letters[at:])
            for at in range(SHORTEST_PART + 1, len(letters) - SHORTEST_PART + 1)
        )

    def _is_long_word(self, letters: str) -> bool:
        return len(letters) > SHORTEST_PART and self._is_word(letters)

    def _is_word(self, letters: str) -> bool:
        return len(letters) >= SHORTEST_PART and letters in self.counts and letters not in FILLERS


def _unlinked(start: str) -> list[str]:
    """What the start of a compound may be, without the letters that link it to the rest."""
    return [start[: len(start) - len(link)] for link in RULES["links"] if start.endswith(link)]


def _stems(word: str) -> list[str]:
    return _rewritten(word, "bases") if re.search(RULES["ends_in_en"], word) else []


def _rewritten(word: str, rules: str) -> list[str]:
    return [re.sub(pattern, ending, word, count=1) for pattern, ending in RULES[rules] if re.search(pattern, word)]
