"""What a title says: the subject, who submitted it, and which papers it replaces."""

import re

from parliament_assets.ingest.texts.names import AND, AND_OTHERS, NAMES, SURNAME

_KIND = (
    r"(?i:(?:(?:tweede|derde|vierde|vijfde|nadere?|gewijzigde?|gew\.?|herziene?|aangehouden)\s)*"
    r"(?:motie|(?:sub)?amendement|voorstel van wet|initiatiefnota|brief(?= van (?:het lid|de leden))))\b"
)
_MEMBERS = r"(?i:(?:van?\s){0,2}(?:(?:het|de)\s)?(?:lid|le\w?den)(?:\smotie)?|van\s(?:het|de)(?=\s(?-i:[A-Z])))"
_CONNECTIVE = r"(?:over|inzake|betreffende|houdende|tot|om|m\.b\.t\.|met betrekking tot|waarin|waarmee)(?!\w)"
# Where no word marks the end of the names, 'de' starts the subject: 'Motie van het lid Flach de Kamer informeren'.
_BARE_NAME = rf"{SURNAME}(?:\s(?=van\s|[A-Z][a-z]){SURNAME})?"
_SUBMITTERS = (
    rf"{NAMES}(?:{AND_OTHERS}|(?=,?\s{_CONNECTIVE}|\W*$))"
    rf"|{_BARE_NAME}(?:{AND}{_BARE_NAME})*"
)
LEAD = re.compile(
    rf"{_KIND}(?:[\s-]+(?:{_MEMBERS}\s|van\s(?=[A-Z]))?(?!Over\s)(?P<names>{_SUBMITTERS})|\s{_MEMBERS}\b)?"
    rf"[\s,.:-]*(?:(?i:{_CONNECTIVE})\s?)*"
)
# 21501-32-1740, 36 600-XIV, nr. 8 or 31 700 VI, nr. 64
_PAPER = r"\d+(?: \d{3})?(?:(?<=\d{3}) (?-i:[A-Z]{1,5})(?=,? nr\b))?(?:-(?:\w+|\(\w+\)))*(?:,? nr[.,]? ?\d+)?"
_INSTEAD_OF = r"\b(?:t\.?v\.?v\b\.?|ter vervanging(?: van|(?= nrs?\b)))"
REPLACES = re.compile(
    rf"\(?{_INSTEAD_OF}(?: d(?:ie|at) gedrukt onder)?\s?(?:de\s)?(?:nrs?\b\.?\s?)?"
    rf"(?P<papers>{_PAPER}(?:(?:, | en )(?:nr\.? ?)?{_PAPER})*)\)?",
    re.IGNORECASE,
)
# An amended paper has a number of its own, so one at the very end of its title is that of its predecessor.
ENDS_IN_PREDECESSOR = re.compile(
    rf"(?:tweede |derde |nadere? )*gew(?:ijzigde?|\.)? (?!.*\b(?:de motie|het amendement)\b).*"
    rf"\((?P<papers>(?=\d{{2}} ?\d{{3}}){_PAPER})\)\.?",
    re.IGNORECASE,
)
PAPER_NUMBER = re.compile(
    r"\((?:Kamerstuk )?\d{2} ?\d{3}[-,][^()]*\)|\(\d{2} ?\d{3} nr\. ?\d+\)"
    r"|^\d{2} ?\d{3}[-,]\S*(?: nr\.? ?\d+)?|^nr\. ?\d+"
)
# An agenda item that stands in for a missing title says nothing about the one motion.
AGENDA_ITEM = re.compile(
    r"(?:(?:overige|aangehouden|gewijzigde|en)\s)*(?:moties?|amendementen)\s(?:ingediend|bij)\b"
    r"|(?:(?:hoofdelijke\s|her|eind)?stemming(?:en)?|moties|amendementen|wetsvoorstel|hamerstukken|besluit|onbekend)\W*$"
    r"|(?:verdere behandeling van )?aanhangige stukken|regeling van werkzaamheden|(?:geen|zonder) (?:titel|onderwerp)$",
    re.IGNORECASE,
)
VOTE_ON = re.compile(r"(?:her)?stemming(?:en)?(?:\s(?:over|in verband met)\b:?|:|(?=\smoties?\b))\s?(?:de\s)?", re.I)


def subject_of(title: str | None) -> str:
    """What it is about: '' for 'Motie van het lid Dijk'."""
    text = _plain(title)
    if AGENDA_ITEM.match(text):
        return ""
    if lead := LEAD.match(text):
        text = text[lead.end() :]
    text = PAPER_NUMBER.sub("", text).strip(" ,.:;-")
    return text if re.search(r"[^\W\d]{2}", text) else ""


def submitters_in(title: str | None) -> str | None:
    """As the title writes them: 'Dassen en Piri', 'Van der Plas c.s.'."""
    lead = LEAD.match(_plain(title))
    return lead["names"] if lead else None


def replaced_papers(title: str | None) -> list[tuple[str | None, int]]:
    """Dossier and number of each paper that this one replaces. The dossier is None where it is the title's own."""
    text = re.sub(r"(?<=\d{3}) (?=[A-Z]{1,5}-\d)", "-", " ".join((title or "").split()))
    if not (match := REPLACES.search(text) or ENDS_IN_PREDECESSOR.fullmatch(text)):
        return []
    written = re.findall(_PAPER, match["papers"])
    papers = (re.sub(r",? nr[.,]? ?| (?=[A-Z])", "-", paper).replace(" ", "") for paper in written)
    parts = (re.sub(r"-\(\w+\)", "", paper).rpartition("-") for paper in papers)
    return [(dossier.upper() or None, int(number)) for dossier, _, number in parts if re.fullmatch(r"\d{1,6}", number)]


def _plain(title: str | None) -> str:
    text = " ".join(REPLACES.sub(" ", " ".join((title or "").split())).replace(" t.v.v. over ", " over ").split())
    return text[prefix.end() :] if (prefix := VOTE_ON.match(text)) else text
