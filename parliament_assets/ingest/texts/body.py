"""Cuts the body out of a paper's paragraphs, whichever format they came from."""

import re
import unicodedata

from parliament_assets.ingest.texts.limits import MAX_BODY_CHARACTERS
from parliament_assets.ingest.texts.names import NAMES

OPENING = re.compile(r"De Kamer,(?:$| gehoord)|De ondergetekenden? stel|Wij,? (?:Willem-Alexander|Beatrix)")
CLOSING = re.compile(r"gaa[tn] over tot (?:de )?(?:orde (?:van )?(?:de )?)?dag\b[.,;]?", re.IGNORECASE)
LIST_MARK = re.compile(r"(?:[•–-]|\d{1,2}°?[.)]|[a-z][.)])(?= |$)")
# The heading of a paper without one of the openings ends in its number, or in the day on which it came in.
HEADING = re.compile(r"Nr\. ?\d+\b|(?:Voorgesteld|Ontvangen|Vastgesteld)\b.{0,80}\d{4}$")
HEADING_PARAGRAPHS = 30
ENACTMENT = "Lasten en bevelen dat deze in het Staatsblad"  # only the place for ministers' signatures follows
SIGNERS = re.compile(rf"(?:{NAMES})[.,]?")
UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b-\u200f\u202a-\u202e\ufeff\ufffe]")


def body_of(paragraphs: list[str]) -> str:
    """A paragraph a line, from the opening formula up to the signers."""
    lines = _without_signers(_without_heading(_tidy(paragraphs)))
    return unicodedata.normalize("NFC", "\n".join(lines))[:MAX_BODY_CHARACTERS]


def _tidy(paragraphs: list[str]) -> list[str]:
    lines: list[str] = []
    for words in filter(None, map(str.split, paragraphs)):
        line = " ".join(words)
        if not line.isprintable():
            line = UNPRINTABLE.sub("", line).strip()
        if lines and LIST_MARK.fullmatch(lines[-1]):
            lines[-1] += f" {line}"
        elif line:
            lines.append(line)
    return lines


def _without_heading(lines: list[str]) -> list[str]:
    start = 0
    for number, line in enumerate(lines[:HEADING_PARAGRAPHS]):
        if OPENING.match(line):
            return lines[number:]
        if HEADING.search(line):
            start = number + 1
    return lines[start:]


def _without_signers(lines: list[str]) -> list[str]:
    is_motion = bool(lines) and lines[0].startswith("De Kamer")  # other papers may quote a motion
    for number in reversed(range(len(lines))):
        if is_motion and (closing := CLOSING.search(lines[number])):
            return [*lines[:number], lines[number][: closing.end()]]
        if lines[number].startswith(ENACTMENT):
            return lines[: number + 1]
    end = len(lines)
    while end > 1 and SIGNERS.fullmatch(lines[end - 1]):
        end -= 1
    return lines[:end]
