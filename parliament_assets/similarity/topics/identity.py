"""Gives each topic the number that its subject has had before, so that links to it last."""

from collections.abc import Sequence
from typing import NamedTuple

LEADING_WORDS = 5


class Subject(NamedTuple):
    """A row of `topic_subjects`: what a number was first given to."""

    topic_id: int
    name: str
    stems: list[str]


def number_topics(
    names: Sequence[str], stems: Sequence[list[str]], known: Sequence[Subject]
) -> tuple[list[int], list[Subject]]:
    """The number of each topic, and all subjects that have ever had one.

    A number goes only to a topic that has its subject's first word among its leading words. Since that is the word of
    the first fit and not of the last, no series of refits can carry a number to another subject.
    """
    claims = sorted(
        (-_shared(subject.stems, own), subject.topic_id, row)
        for subject in known
        for row, own in enumerate(stems)
        if subject.stems[0] in own[:LEADING_WORDS]
    )
    ids: dict[int, int] = {}
    for _, topic_id, row in claims:
        if row not in ids and topic_id not in ids.values():
            ids[row] = topic_id
    subjects, last = list(known), max((subject.topic_id for subject in known), default=0)
    for topic_id, row in enumerate(sorted(set(range(len(names))) - ids.keys()), start=last + 1):
        ids[row] = topic_id
        subjects.append(Subject(topic_id, names[row], stems[row]))
    return [ids[row] for row in range(len(names))], subjects


def _shared(stems: list[str], others: list[str]) -> float:
    """The words that both have, of which those at the front count most."""
    return sum(1 / (rank * (others.index(stem) + 1)) for rank, stem in enumerate(stems, start=1) if stem in others)
