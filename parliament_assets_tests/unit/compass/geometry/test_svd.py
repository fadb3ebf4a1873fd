import numpy as np
import pytest

from parliament_assets.compass.geometry.choices import is_active, is_contested
from parliament_assets.compass.geometry.svd import centre, decompose, principal_points


def random_choices(seed, actors=9, votes=120):
    rng = np.random.default_rng(seed)
    leaning = rng.normal(size=(actors, 2)) @ rng.normal(size=(2, votes)) + rng.normal(0, 0.5, (actors, votes))
    choices = np.sign(leaning).astype(np.int8)
    return choices[:, is_contested(choices)]


def distances(points):
    return np.linalg.norm(points[:, None] - points, axis=2)


@pytest.mark.parametrize("seed", range(5))
def test_without_gaps_it_is_the_svd_of_the_centred_votes(seed):
    choices = random_choices(seed)
    space = decompose(choices, 50)
    left, lengths, _ = np.linalg.svd((choices - choices.mean(0)) / np.sqrt(choices.shape[1]))
    assert space.points.shape == (9, 8)
    assert np.abs(space.points) == pytest.approx(np.abs(left * lengths)[:, :8], abs=1e-7)
    assert space.explained_variance == pytest.approx(lengths[:8] ** 2 / (lengths**2).sum())


def test_distance_is_twice_the_root_of_the_share_of_disagreements():
    choices = random_choices(0)
    disagreement = (choices[:, None] != choices).mean(2)
    assert distances(decompose(choices, 50).points) == pytest.approx(2 * np.sqrt(disagreement))


def test_the_cosine_of_two_votes_is_the_correlation_of_their_splits():
    choices = random_choices(1)
    vectors = decompose(choices, 50).vote_vectors(centre(choices))
    units = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    assert units @ units.T == pytest.approx(np.corrcoef(choices.T))


@pytest.mark.parametrize("seed", range(5))
def test_the_order_of_actors_and_votes_does_not_matter(seed):
    rng = np.random.default_rng(seed)
    choices = random_choices(seed)
    choices[rng.random(choices.shape) < 0.1] = 0
    actors, votes = rng.permutation(9), rng.permutation(choices.shape[1])
    shuffled = decompose(choices[actors][:, votes], 3).points
    assert shuffled == pytest.approx(decompose(choices, 3).points[actors], abs=1e-7)


def test_an_actor_who_misses_most_votes_is_not_pulled_to_the_middle():
    ratios = []
    for seed in range(10):
        choices = random_choices(seed, actors=15, votes=600)
        choices[1] = choices[0]
        choices[1, :450] = 0
        present, absent = decompose(choices, 2).points[:2]
        ratios.append(absent @ present / (present @ present))
    assert np.median(ratios) == pytest.approx(1, abs=0.1)


@pytest.mark.parametrize("seed", range(20))
def test_no_gaps_put_actors_further_apart_than_always_differing_would(seed):
    rng = np.random.default_rng(seed)
    choices = np.sign(rng.normal(size=(8, 1)) * rng.normal(size=250) + rng.normal(0, 0.05, (8, 250))).astype(np.int8)
    choices[0] = rng.choice([-1, 1], 250)
    choices[0, np.argsort(np.abs(choices[1:].sum(0)), kind="stable")[:180]] = 0  # it saw only the least telling votes
    assert distances(decompose(choices[:, is_contested(choices)], 50).points).max() <= 2


def test_a_tall_matrix_gives_the_same_points_as_a_wide_one():
    tall = np.random.default_rng(0).normal(size=(30, 4))
    assert principal_points(tall, 3) == pytest.approx(principal_points(np.pad(tall, ((0, 0), (0, 40))), 3))


def test_unanimous_and_lopsided_votes_are_not_contested():
    choices = np.ones((100, 4), dtype=np.int8)
    choices[:2, 1], choices[:3, 2], choices[:, 3] = -1, -1, 0
    assert is_contested(choices).tolist() == [False, False, True, False]


def test_an_actor_needs_the_minimum_or_half_of_the_contested_votes():
    choices = np.tile(np.array([[1], [-1], [1], [1], [1]], dtype=np.int8), 100)
    choices[2, 20:], choices[3, 19:], choices[4] = 0, 0, 0
    assert is_active(choices, 20).tolist() == [True, True, True, False, False]
    assert is_active(choices[:, :30], 20).tolist() == [True, True, True, True, False]
