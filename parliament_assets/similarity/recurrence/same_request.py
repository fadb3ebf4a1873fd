"""Whether two motions ask the same thing. It goes by their words alone, so it is the same under every embedder."""

from functools import lru_cache

from parliament_assets.similarity.recurrence.phrases import WEIGHTY, Request, WeighedPhrase

SAME = 0.55  # the score from which two motions ask the same
# Where a party's vote differs, so more often do the requests. To speak of a change of sides takes a higher score.
FIRM = 0.68
ONE_SIDED_SIZE = 0.65  # at most, so never firm: a party may want a tax lowered, but not by 60%
# Subjects that agree are borne out by texts that agree this much less, since those spell out more.
TEXT_ALLOWANCE = 0.3
NARROWED = 0.95  # for a weighty word that the other request lacks: 'in schools', 'for young offenders'
GRAM, CHANCE_GRAMS = 4, 0.4  # letters in a run; the share of its runs that any word may have in another phrase


def request_score(one: Request | None, other: Request | None) -> float:
    """From 0 to 1. The texts decide where there are any; the subjects can only speak for texts that bear them out."""
    if not (one and other):
        return 0
    by_text = score = _agreement(one.text or one.subject, other.text or other.subject)
    if by_text + TEXT_ALLOWANCE >= SAME and (one.text or other.text):
        score = max(by_text, min(_agreement(one.subject, other.subject), by_text + TEXT_ALLOWANCE))
    # A subject may leave out what its text says, so like is compared with like.
    alike = (one.text, other.text) if one.text and other.text else (one.subject, other.subject)
    return score if alike[0].has_size == alike[1].has_size else min(score, ONE_SIDED_SIZE)


def _agreement(one: WeighedPhrase, other: WeighedPhrase) -> float:
    """How much of each phrase is in the other: a request with more in it is another request."""
    if one.stance != other.stance or not (one.amounts <= other.amounts or other.amounts <= one.amounts):
        return 0
    if one.levels and other.levels and one.levels.isdisjoint(other.levels):
        return 0
    # To strengthen is not to shrink, but no list has all such verbs.
    if one.verbs - other.weights.keys() and other.verbs - one.weights.keys():
        return 0
    share = _share_within(one, other)
    return share * _share_within(other, one) if share >= SAME - TEXT_ALLOWANCE else 0


def _share_within(one: WeighedPhrase, other: WeighedPhrase) -> float:
    """Of the weight of one's words. A compound counts as far as its parts are there."""
    missing, factor, theirs = 0.0, 1.0, " ".join(other.weights)
    for stem, weight in one.weights.items():
        if stem in other.weights:
            continue
        if f"on{stem}" in other.weights and f"on{stem}" not in one.weights:  # wenselijk, onwenselijk
            return 0
        grams = _grams(stem)
        share = sum(map(theirs.__contains__, grams)) / len(grams) if grams else 0
        missing += weight * min((1 - share) / (1 - CHANCE_GRAMS), 1)
        if weight >= WEIGHTY and share <= 0.5:
            factor = NARROWED
    return factor * (1 - missing / one.weight) if one.weight else 0


@lru_cache(maxsize=1 << 16)
def _grams(stem: str) -> frozenset[str]:
    return frozenset(stem[start : start + GRAM] for start in range(len(stem) - GRAM + 1))
