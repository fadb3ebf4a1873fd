"""The text that is embedded: what a motion says, without the formulas and the names that would reveal who wrote it."""

import re
from collections.abc import Sequence

from parliament_assets.ingest.texts.body import CLOSING, ENACTMENT, LIST_MARK
from parliament_assets.ingest.texts.names import AND, AND_OTHERS, NAME, NAMES, surname
from parliament_assets.ingest.texts.titles import subject_of, submitters_in

MAX_CHARACTERS = 4000  # a motion is shorter; of a bill or a long explanation the start says most

_ALSO = r"(?:(?:en|voorts|tevens|verder|daarbij|daarnaast|ook|bovendien|daarom|derhalve|dan ook),? )*"
_ADDRESSEE = r"(?:de regering|het kabinet|de minister|de staatssecretaris|het presidium)"
FORMULA = re.compile(
    rf"(?:{_ALSO}(?:de kamer(?:,|$)|gehoord de beraadslaging(?:en)?"
    rf"|(?:constaterende?|overwegende?|vaststellende|van mening(?: zijnde)?|van oordeel(?: zijnde)?)"
    rf",? {_ALSO}(?:dat\b)?"
    rf"|(?:constaterende|overwegende):|spreekt (?:als haar mening )?uit(?:,? dat)?"
    rf"|(?:verzoekt|roept|draagt) {_ALSO}{_ADDRESSEE}(?![\w-]),? ?{_ALSO}(?:op\b(?=,| om))?,? ?(?:om\b)?|verzoekt\b"
    r"|de ondergetekenden? stel(?:t|len) het volgende (?:sub)?amendement voor"
    r"|(?:met )?dit amendement(?: (?:regelt|beoogt|strekt ertoe)(?: dat| om)?)?"
    rf"|wij,? (?:willem-alexander|beatrix).*|allen,? die deze zullen zien.*|zo is het,? dat wij.*|{ENACTMENT}.*"
    r"|alzo,? wij in overweging genomen hebben,? dat(?: het (?:wenselijk|noodzakelijk) is)?)[\s,:;]*)+",
    re.IGNORECASE,
)
# 'de motie-Van der Plas c.s.', 'het amendement van de leden Dijk en Kat', 'het lid Klaver'
CITED_PAPER = re.compile(
    rf"(otie|oties|mendement|mendementen)(?:-|\s(?:van\s(?=[A-Z]))?(?=[A-Z][a-zà-ÿ])){NAME}(?:/{NAME})*(?:{AND_OTHERS})?"
)
CITED_MEMBERS = re.compile(rf" (?:van )?(?:het (?:Kamer)?lid|de (?:Kamer)?leden) (?=[A-Z]){NAMES}(?:{AND_OTHERS})?")


def embedded_text(title: str | None, body: str | None, names: Sequence[str]) -> str:
    """The subject and the body, a clause a line; '' if there is only boilerplate. `names` are the submitters'."""
    clauses = [subject_of(title), *map(_without_formula, _telling_part(body or "").splitlines())]
    text = "\n".join(filter(None, clauses))
    # The patterns are slow, and most texts cite nothing. Without its first letter, a word matches in either case.
    if "otie" in text or "mendement" in text:
        text = CITED_PAPER.sub(r"\1", text)
    if "lid " in text or "leden " in text:
        text = CITED_MEMBERS.sub("", text)
    in_title = re.split(AND, re.sub(AND_OTHERS, "", submitters_in(title) or ""))
    for name in sorted({*in_title, *map(surname, names)}, key=lambda name: (-len(name), name)):
        if name and name in text:
            # Only inside a sentence does the capital show that Klaver or De Groot is a name.
            text = re.sub(rf"(?<=[^.!?\n])[ /]{re.escape(name)}(?![\w-])(?:{AND_OTHERS})?", "", text)
    return text if len(text) <= MAX_CHARACTERS else text[:MAX_CHARACTERS].rsplit(maxsplit=1)[0]


def _telling_part(body: str) -> str:
    """An amendment's own text is instructions for editing a bill; its explanation says what it is for."""
    explanation = body.partition("\nToelichting\n")[2]
    return (explanation or body)[: 2 * MAX_CHARACTERS]


def _without_formula(clause: str) -> str:
    for pattern in (LIST_MARK, FORMULA):
        if match := pattern.match(clause):
            clause = clause[match.end() :].lstrip()
    if " over tot " in clause and (closing := CLOSING.search(clause)):
        clause = re.sub(r"\b[Ee]n $", "", clause[: closing.start()])
    return clause.strip(" ,;:.")
