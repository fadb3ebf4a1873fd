import numpy as np
import pytest

from parliament_assets.compass.geometry.unit_vectors import unit_rows
from parliament_assets.similarity.topics.clusters import find_topics
from parliament_assets.similarity.topics.membership import NO_TOPIC

SUBJECTS = ["stikstof", "abortus", "pensioen", "visserij", "politie", "vuurwerk"]


def chamber(seed):
    """Forty motions on each subject, and as many on nothing that recurs. Every seventh says `onverwijld`."""
    rng = np.random.default_rng(seed)
    planted = rng.permutation([*np.repeat(range(len(SUBJECTS)), 40), *[NO_TOPIC] * 240])
    vectors = rng.normal(0, 0.08, (len(planted), 64)) + np.eye(64)[planted] * (planted >= 0)[:, None]
    texts = [f"{[*SUBJECTS, 'iets'][subject]} {'onverwijld' * (at % 7 == 0)}" for at, subject in enumerate(planted)]
    return planted, unit_rows(vectors.astype(np.float32)), texts


def subjects_of(found):
    return [None if label == NO_TOPIC else found.names[label] for label in found.labels]


@pytest.mark.parametrize("seed", range(5))
def test_subjects_are_found_and_the_rest_get_no_topic_whichever_the_embedder(seed):
    planted, vectors, texts = chamber(seed)
    found = find_topics(vectors, texts, [None] * len(texts), [])
    assert subjects_of(found) == [[*SUBJECTS, None][subject] for subject in planted]
    assert (found.profiles.assign(vectors, texts) == found.labels).all()
    narrow = np.column_stack([0.5 * vectors, np.full(len(texts), 0.75**0.5, dtype=np.float32)])
    assert subjects_of(find_topics(narrow, texts, [None] * len(texts), [])) == subjects_of(found)


def test_motions_that_are_alike_but_share_no_word_make_no_topic():
    _, vectors, texts = chamber(0)
    texts = [text.replace("abortus", "iets") for text in texts]
    assert set(find_topics(vectors, texts, [None] * len(texts), []).names) == set(SUBJECTS) - {"abortus"}


def test_dossiers_keep_apart_what_the_embedder_confuses():
    planted, vectors, texts = chamber(0)
    vectors[planted == 1] += np.eye(64)[0] - np.eye(64)[1] * 0.4
    vectors[planted == 0] += np.eye(64)[1] * 0.5
    vectors = unit_rows(vectors)
    assert len(find_topics(vectors, texts, [None] * len(texts), []).names) == len(SUBJECTS) - 1
    # Abortion shares its dossier with pensions, and nitrogen with fishing.
    dossiers = [["a", "b", "b", "a", "c", "d", None][subject] for subject in planted]
    assert set(find_topics(vectors, texts, dossiers, []).names) == set(SUBJECTS)
