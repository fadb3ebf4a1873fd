"""Reads the result that the Kamer declared: the outcome, and the count where the clerk noted one."""

import re

OUTCOME_PREFIX = "Stemmen - "
IS_ADOPTED = {"aangenomen": True, "verworpen": False, "niet aangenomen": False}
CHAMBER_SEATS = 150
# 'Aangenomen wordt dat ...' means 'it is assumed that', so the word must stand on its own.
OUTCOME = re.compile(
    r"(niet aangenomen|aangenomen|verworpen|gestaakt)(?=\s*(?:$|[.,;:(\d]|(?:met|bij|na|hoofdelijk)\b))", re.IGNORECASE
)
# Not part of a date, a paper's number or a range of articles.
COUNT = re.compile(
    r"(?<![\w/–-])(?<!nr\. )(?<!nrs\. )(?<!artikel )(?<!artikelen )(\d{1,3})"
    r"(?: ?[-–] ?| (?:stemmen )?voor(?:,| en)? | (?:stemmen )?tegen (?=\d))(\d{1,3})(?![\w/–-])",
    re.IGNORECASE,
)
METHOD = re.compile(r"hoofdelijke?|stemming|stemmen|voor|tegen", re.IGNORECASE)


def declared_outcome(kind: str | None, text: str | None) -> str | None:
    """From the kind of decision; where that is free text or missing, from the clerk's wording."""
    if kind and kind.startswith(OUTCOME_PREFIX):
        return kind.removeprefix(OUTCOME_PREFIX).strip() or None
    return worded[1].lower() if (worded := OUTCOME.match(text or "")) else None


def declared_count(text: str | None, is_adopted: bool | None, tally: tuple[int, int]) -> tuple[int, int] | None:
    """For and against, in the clerk's order, unless both the outcome and the tally of the rows show the reverse."""

    def distance(count: tuple[int, int]) -> int:
        return abs(count[0] - tally[0]) + abs(count[1] - tally[1])

    counts = []
    for first, second in (map(int, pair) for pair in COUNT.findall(text or "")):
        if sum(tally) / 2 < first + second <= CHAMBER_SEATS:
            is_reversed = is_adopted == (second > first) and distance((second, first)) < distance((first, second))
            counts.append((second, first) if is_reversed else (first, second))
    return min(counts, key=distance, default=None)


def words_beside_result(text: str | None) -> tuple[str, ...]:
    """What else the clerk wrote, such as the part of a bill that was voted on."""
    rest = METHOD.sub("", COUNT.sub("", OUTCOME.sub("", text or "")))
    return tuple(re.findall(r"\w+", rest.lower()))
