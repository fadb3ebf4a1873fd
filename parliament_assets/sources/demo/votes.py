"""How parties vote: each proposal cuts the plane with a line, and parties near that line can go either way."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from parliament_assets.sources.demo.words import words

FOR, AGAINST, ABSENT = 1, -1, 0

SITTINGS = range(12, 21)  # in a quarter
TOPIC_CONCENTRATION = 0.4  # of a sitting's mix: the lower, the more a few topics dominate it
DIRECTION_SPREAD = 0.45  # radians around the direction of the topic
CUT_SPREAD = 0.35
WAVERING = 0.14
UNANIMOUS_SHARE = 0.04
ABSENT_SHARE = 0.01  # of a party's sittings


class PartyVotes(NamedTuple):
    """One entry per proposal, in the order of the sittings."""

    sitting: NDArray[np.int64]
    topic: NDArray[np.int64]
    is_expansive: NDArray[np.bool_]  # whether it asks for more, or for less
    votes: NDArray[np.int8]  # proposals x parties: FOR, AGAINST or ABSENT


def draw_party_votes(
    rng: np.random.Generator, positions: list[tuple[float, float]], count: int, sittings: int
) -> PartyVotes:
    """Sittings are independent of each other; the votes within one are not, as they share its topics."""
    topics = len(words().topics)
    per_sitting = rng.multinomial(count, rng.dirichlet(np.full(sittings, 8.0)))
    per_topic = rng.multinomial(per_sitting, rng.dirichlet(np.full(topics, TOPIC_CONCENTRATION), sittings))
    sitting, topic = np.divmod(np.repeat(np.arange(per_topic.size), per_topic.ravel()), topics)

    # The topics fan out over half a circle, and asking for more reverses the direction.
    is_expansive = rng.random(count) < 0.5
    angle = np.pi * ((topic + 0.5) / topics - 0.5 + is_expansive) + rng.normal(0, DIRECTION_SPREAD, count)
    support = np.column_stack([np.cos(angle), np.sin(angle)]) @ np.transpose(positions)
    support += rng.normal(0, CUT_SPREAD, (count, 1)) + rng.normal(0, WAVERING, support.shape)

    votes = np.where(support > 0, FOR, AGAINST).astype(np.int8)
    votes[rng.random(count) < UNANIMOUS_SHARE] = FOR
    votes[(rng.random((sittings, len(positions))) < ABSENT_SHARE)[sitting]] = ABSENT
    # Nobody submits what no party supports.
    votes[~(votes == FOR).any(axis=1)] *= -1
    return PartyVotes(sitting, topic, is_expansive, votes)
