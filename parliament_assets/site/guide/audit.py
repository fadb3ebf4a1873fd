"""How a guide treats the parties: what a reader gets who answers as one of them, or yes to everything."""

from itertools import combinations

import numpy as np

from parliament_assets.compass.geometry.choices import Choices, Floats
from parliament_assets.queries.id_lists import quoted
from parliament_assets.site.guide.questions import FEWEST_ANSWERS, Guide


def place_of(weights: Floats, answers: Choices) -> Floats:
    """The sum that the page makes."""
    added = weights[:, answers > 0, 0].sum(1) + weights[:, answers < 0, 1].sum(1)
    return np.asarray(added / weights[:, answers != 0, 2].sum(1))


def answerable(guide: Guide) -> dict[str, Choices]:
    """The answers of each party that voted on enough of the motions for a verdict."""
    rows = zip(guide.parties.names, guide.choices, strict=True)
    return {party: answers for party, answers in rows if np.count_nonzero(answers) >= FEWEST_ANSWERS}


def tied_pairs(guide: Guide) -> list[tuple[str, str]]:
    """Parties that no motion tells apart."""
    pairs = combinations(answerable(guide).items(), 2)
    return [(one, other) for (one, own), (other, theirs) in pairs if not (own * theirs < 0).any()]


def weaknesses(guide: Guide) -> list[str]:
    """What an editor should know of their list."""
    found = []
    if pairs := tied_pairs(guide):
        found.append(f"No motion tells these parties apart: {quoted([' and '.join(pair) for pair in pairs])}.")
    if absent := [party for party in guide.parties.names if party not in answerable(guide)]:
        found.append(f"These parties voted on fewer than {FEWEST_ANSWERS} of the motions: {quoted(absent)}.")
    if guide.leans():
        left, right = guide.yes_agreement()
        found.append(f"A reader who is for everything agrees {left:.0%} with the left and {right:.0%} with the right.")
    return found
