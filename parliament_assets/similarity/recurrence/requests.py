"""What a motion asks, in its own words."""

import re

from parliament_assets.ingest.texts.titles import subject_of

# The operative clauses follow the considerations, each on a line of its own.
OPERATIVE = re.compile(
    r"^(?:en )?(?:verzoekt|roept|draagt|spreekt|besluit|dringt|zegt|keurt|veroordeelt|verklaart|vraagt|wijst|stelt)\b",
    re.IGNORECASE | re.MULTILINE,
)
CLOSING = re.compile(r"[\s,;]*(?:en )?gaa[tn] over tot [^\n]*\s*$", re.IGNORECASE)


def operative_part(body: str | None) -> str | None:
    """From 'verzoekt de regering' or the like up to the closing formula, on one line."""
    if not body or not (start := OPERATIVE.search(body)):
        return None
    return " ".join(CLOSING.sub("", body[start.start() :]).split()) or None


def request_of(title: str | None, body: str | None) -> str:
    """From the official text where there is one, else the subject in the title."""
    return operative_part(body) or subject_of(title)
