"""Repairs what a file's layout left in a body. It is applied on reading the cache, so it needs no new download."""

import re
import unicodedata

from parliament_assets.ingest.texts.hyphens import mend_hyphens
from parliament_assets.ingest.texts.ligatures import without_ligatures

# The printer's marks at the foot of a first page, where their spaces are lost and they pass for text.
_MARK = (
    r"(?:KST|KVR)\d{5,6}(?:\n\d{10})?|\d{4}tk(?:kst|kvr)[\w-]+|ISSN ?0921 ?- ?7\d{3}|SduUitgevers"
    r"|['’‘]s-Gravenhage,?\d{4}|TweedeKamer,vergaderjaar\d{4}\S*(?: \d{1,3}$)?"
)
FOOTER = re.compile(rf"(?:(?:^|\s)(?:{_MARK}))+(?:\s|$)", re.MULTILINE)
# Old fonts print an accent as a sign of its own. The acute and the grave also serve as apostrophes, so they stay.
ACCENTS = {"¸": "\u0327", "¨": "\u0308", "ˆ": "\u0302", "˜": "\u0303", "˘": "\u0306", "ˇ": "\u030c"}
LOOSE_ACCENT = re.compile(rf"[A-Za-z][{''.join(ACCENTS)}]")
# 'de CO -heffing te 2': a subscript that was read after the rest of its printed line.
LOOSE_SUBSCRIPT = re.compile(r"\b(CO|NO|SO)(?: (?=-)|(?= ))(.{0,100}?)\s([2x])\n")
LOST_HYPHEN = re.compile(r"\b(motie|amendement)(?=[A-Z][a-z])")
_CLAUSE = (
    r"(?:(?:ook|voorts|tevens|verder|daarbij|daarnaast|bovendien) )?"
    r"(?:(?:constaterende|overwegende|van mening|van oordeel)(?: voorts| tevens)?,? dat"
    r"|(?:verzoekt|roept|draagt) (?:de regering|het kabinet|de minister)|spreekt (?:als haar mening )?uit)\b"
)
RUN_ON_CLAUSE = re.compile(rf"(?:(?<=;)|(?<=beraadslaging,)) (?={_CLAUSE})|(?<=[;,]) (?=en gaat over tot de orde)")
# The XML of a bill has the label and the number of a heading as two elements.
SPLIT_HEADING = re.compile(
    r"^(artikel|hoofdstuk|afdeling|titel|paragraaf|§|onderdeel|bijlage)\n(?=(?:\d[\w.:]*|[IVXLC]+[A-Z]?\.?|[A-Z])$)",
    re.MULTILINE | re.IGNORECASE,
)
EXPLANATION = re.compile(r"^(?:TOELICHTING:?|Toelichting:)$", re.MULTILINE)


def repaired(source: str | None, body: str) -> str:
    """A body that is clean, or was repaired before, comes back as it is."""
    body, is_motion = without_ligatures(body), body.startswith("De Kamer")
    if source == "pdf":
        body = _without_footers(body)
        body = LOOSE_ACCENT.sub(_composed, body)
        body = LOOSE_SUBSCRIPT.sub(lambda found: f"{found[1]}{found[3]}{found[2]}{_gap_after(found[2])}", body)
        body = LOST_HYPHEN.sub(r"\1-", body)
        body = RUN_ON_CLAUSE.sub("\n", body) if is_motion else body
    return body if is_motion else EXPLANATION.sub("Toelichting", SPLIT_HEADING.sub(r"\1 ", body))


def _without_footers(body: str) -> str:
    text, *later_pages = list(filter(None, FOOTER.split(body))) or [body]
    for page in later_pages:
        if text.endswith("-"):
            above, below = text.split("\n"), page.split("\n")
            text = "\n".join([*above[:-1], *mend_hyphens([f"{above[-1]}\n{below[0]}"]), *below[1:]])
        else:
            text += _gap_after(text) + page
    return text


def _gap_after(text: str) -> str:
    return "\n" if text.endswith((";", ",", ":", ".")) else " "


def _composed(found: re.Match[str]) -> str:
    letter = unicodedata.normalize("NFC", found[0][0] + ACCENTS[found[0][1]])
    return letter if len(letter) == 1 else found[0]
