"""Finds the topics: groups of words that name a subject, each with the motions that are on it.

It draws nothing at random, and measures every likeness against the embedder's own spread.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse import csr_array
from scipy.spatial.distance import squareform

from parliament_assets.compass.geometry.choices import Indices
from parliament_assets.compass.geometry.unit_vectors import Matrix, unit_rows
from parliament_assets.similarity.topics.evidence import Evidence, read_evidence
from parliament_assets.similarity.topics.membership import NO_TOPIC, Profiles, best_fitting
from parliament_assets.similarity.topics.names import COUNT_WORDS, Naming, name_topics, spelled, spelled_name
from parliament_assets.similarity.topics.reduction import whitening
from parliament_assets.similarity.topics.vocabulary import TopicVocabulary, incidence, read_vocabulary

# How alike two words or topics are, where 0 is unrelated and 1 is the same, whichever the embedder.
SAME_WORD, SAME_TOPIC, RELATED_TOPIC = 0.65, 0.55, 0.25
PART_SHARE = 0.6  # a topic is part of a related one if this share of its motions uses that one's first word
GROWING_NAME_FIT, NAME_FIT = 0.4, 0.7  # the least share of a topic's motions that use a word of its name
ROUNDS, JOINING_ROUNDS, GROWING_ROUNDS = 8, 6, 4


class Found(NamedTuple):
    """The largest topic first."""

    profiles: Profiles
    names: list[str]
    words: list[list[str]]
    labels: Indices  # for each motion the row of its topic, or NO_TOPIC


@dataclass(frozen=True)
class Motions:
    points: Matrix  # the whitened text vectors
    evidence: Evidence
    vocabulary: TopicVocabulary
    min_size: int  # of a topic

    def using(self, words: list[list[int]]) -> csr_array:
        """For each list of words, the motions that use any."""
        return (incidence(words, len(self.vocabulary.terms)) @ self.vocabulary.uses).sign()

    def directions(self, members: csr_array) -> tuple[Matrix, Matrix]:
        """Of each topic, with the median score of its motions along it."""
        directions = unit_rows(members @ self.evidence.texts)
        medians = [np.median(self.points[rows] @ directions[at]) for at, rows in enumerate(members.tolil().rows)]
        return directions, np.array(medians, dtype=np.float32)

    def assign(self, members: csr_array, words: list[list[int]]) -> Indices:
        """The topic that wins each motion, given the motions and the words that each topic had."""
        directions, typical_scores = self.directions(members)
        return best_fitting(self.points @ directions.T, typical_scores, self.using(words).T.toarray() > 0)

    def name(self, members: csr_array) -> list[Naming]:
        return name_topics(members, self.vocabulary, self.evidence.are_filed_apart(members, self.vocabulary.uses))

    def name_fits(self, members: csr_array, namings: list[Naming]) -> Matrix:
        """The share of each topic's motions that use a word of its name."""
        count_named = (members * self.using([naming.name for naming in namings])).sum(axis=1)
        return np.asarray(count_named / np.maximum(members.sum(axis=1), 1))


def find_topics(vectors: Matrix, texts: Sequence[str], dossiers: Sequence[str | None], names: Sequence[str]) -> Found:
    """`names` are those of people and parties, which name no topic."""
    min_size = max(5, round(len(texts) ** 0.5 / 7))
    mean, turn = whitening(vectors)
    points = (vectors - mean) @ turn
    evidence = read_evidence(unit_rows(points), dossiers)
    vocabulary = _subject_words(read_vocabulary(texts, names, max(3, min_size // 2)), evidence)
    motions, terms = Motions(points, evidence, vocabulary, min_size), vocabulary.terms
    members, namings, words = _settle(motions, *_grow(motions))
    directions, typical_scores = motions.directions(members)
    centres = directions @ turn.T
    labels = motions.assign(members, words)
    own_texts = ([texts[row] for row in rows] for rows in _groups(labels))
    titles = [spelled_name(naming.name, terms, own) for naming, own in zip(namings, own_texts, strict=True)]
    listed = (dict.fromkeys(title + spelled(one.words, terms)) for title, one in zip(titles, namings, strict=True))
    return Found(
        Profiles(centres, centres @ mean, typical_scores, [[terms[row].stem for row in rows] for rows in words]),
        [", ".join(title) for title in titles],
        [list(own)[:COUNT_WORDS] for own in listed],
        labels,
    )


def _subject_words(vocabulary: TopicVocabulary, evidence: Evidence) -> TopicVocabulary:
    terms, uses, uses_alone = vocabulary
    rows = np.flatnonzero(evidence.share_a_subject(uses))
    return TopicVocabulary([terms[row] for row in rows], uses[rows], uses_alone[rows])


def _grow(motions: Motions) -> tuple[csr_array, list[Naming]]:
    """From groups of like words, in rounds: topics compete for motions, like ones join, and each takes its words."""
    words = _groups(_alike(motions.vocabulary.uses, motions.evidence, SAME_WORD))
    members, namings = motions.using(words), []
    for count_rounds in range(1, ROUNDS + 1):
        # A topic that starts small or ill-named gets a few rounds to gather its motions.
        strictness = min(1, count_rounds / GROWING_ROUNDS)
        won = [rows for rows in _groups(motions.assign(members, words)) if len(rows) >= strictness * motions.min_size]
        members = incidence(won, len(motions.points))
        if count_rounds <= JOINING_ROUNDS:
            members = _joined(members, _alike(members, motions.evidence, SAME_TOPIC))
            members = _joined(members, _wholes(motions, members))
        namings = motions.name(members)
        kept = np.flatnonzero(motions.name_fits(members, namings) >= strictness * GROWING_NAME_FIT)
        members, namings = members[kept], [namings[row] for row in kept]
        words = [naming.words for naming in namings]
    return members, namings


def _settle(
    motions: Motions, members: csr_array, namings: list[Naming]
) -> tuple[csr_array, list[Naming], list[list[int]]]:
    """The topics that pass as they will be stored, the largest first, with the words that count for each.

    One that its name does not fit is narrowed to the words of that name, and is dropped if that does not help.
    """
    words = [naming.words for naming in namings]
    while True:
        labels = motions.assign(members, words)
        won = incidence([np.flatnonzero(labels == row).tolist() for row in range(len(words))], len(labels))
        sizes, is_fitting = won.sum(axis=1), motions.name_fits(won, namings) >= NAME_FIT
        narrowed = [words[row] if is_fitting[row] else naming.name for row, naming in enumerate(namings)]
        is_kept = (sizes >= motions.min_size) & is_fitting
        if narrowed == words:
            kept = [row for row in np.argsort(-sizes, kind="stable").tolist() if is_kept[row]]
            members, namings, narrowed = members[kept], [namings[row] for row in kept], [words[row] for row in kept]
            if is_kept.all():
                return members, namings, narrowed
        words = narrowed


def _alike(groups: csr_array, evidence: Evidence, least: float) -> Indices:
    """A label for each group of motions, shared by those whose mean likeness is at least that."""
    if groups.shape[0] < 2:
        return np.zeros(groups.shape[0], dtype=np.intp)
    distances = squareform(np.maximum(1 - evidence.likeness(groups), 0), checks=False)
    return np.asarray(fcluster(linkage(distances, "average"), 1 - least, "distance"), dtype=np.intp)


def _wholes(motions: Motions, members: csr_array) -> Indices:
    """For each topic the one that it is a part of, else itself. The motions on an embargo all speak of Israël."""
    firsts = motions.using([naming.name[:1] for naming in motions.name(members)])
    shares = (members @ firsts.T).toarray() / members.sum(axis=1)[:, None]
    shares *= motions.evidence.likeness(members) >= RELATED_TOPIC
    np.fill_diagonal(shares, PART_SHARE)
    return np.array([row.argmax() for row in shares], dtype=np.intp)


def _groups(labels: Indices) -> list[list[int]]:
    return [np.flatnonzero(labels == label).tolist() for label in np.unique(labels) if label != NO_TOPIC]


def _joined(members: csr_array, labels: Indices) -> csr_array:
    return incidence(_groups(labels), len(labels)) @ members
