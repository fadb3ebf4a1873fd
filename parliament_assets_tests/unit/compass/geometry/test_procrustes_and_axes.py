import numpy as np
import pytest
from scipy.linalg import orthogonal_procrustes
from scipy.stats import ortho_group

from parliament_assets.compass.geometry.axes import axes_along, principal_direction
from parliament_assets.compass.geometry.procrustes import align, is_unusual
from parliament_assets.compass.geometry.svd import decompose


def principal_axes(vectors, leanings, x=None):
    weights = np.ones(len(vectors))
    x = principal_direction(vectors, weights, leanings[:, 0]) if x is None else x
    return axes_along(x, vectors, weights, leanings[:, 1])


@pytest.mark.parametrize("seed", range(5))
def test_a_rigid_motion_is_undone(seed):
    rng = np.random.default_rng(seed)
    points = rng.normal(size=(8, 7))
    targets = np.pad(points, ((0, 0), (0, 13))) @ ortho_group.rvs(20, random_state=seed) + rng.normal(size=20)
    alignment = align(points, targets)
    assert alignment.move(points) == pytest.approx(targets, abs=1e-5)
    assert alignment.rotation @ alignment.rotation.T == pytest.approx(np.eye(20), abs=1e-9)
    assert alignment.disparity == pytest.approx(0, abs=1e-9)


def test_the_rotation_is_scipys_and_nothing_is_scaled():
    points, targets = np.random.default_rng(0).normal(size=(2, 12, 4))
    expected, _ = orthogonal_procrustes(points - points.mean(0), targets - targets.mean(0))
    assert align(points, targets).rotation == pytest.approx(expected, abs=1e-6)
    assert align(points, 2 * points).disparity == pytest.approx(1 / 2.5)


def test_what_the_anchors_leave_free_does_not_hang_on_rounding():
    rng = np.random.default_rng(0)
    points, targets = rng.normal(size=(2, 4, 10))
    rounded = align(points.astype(np.float32).astype(float), targets.astype(np.float32).astype(float))
    assert rounded.rotation == pytest.approx(align(points, targets).rotation, abs=1e-3)


def test_a_disparity_is_unusual_only_against_enough_steady_history():
    assert is_unusual(0.06, [0.02, 0.021, 0.019, 0.022])
    assert not is_unusual(0.06, [0.02, 0.021, 0.019])
    assert not is_unusual(0.02, [0.005, 0.005, 0.006, 0.004])
    assert not is_unusual(0.03, [0.02, 0.021, 0.019, 0.022])
    assert not is_unusual(0.06, [0.002, 0.04, 0.01, 0.05])


@pytest.mark.parametrize("signs", [(1, 1), (1, -1), (-1, 1), (-1, -1)])
def test_leanings_fix_the_signs_and_move_nobody(signs):
    plane = np.array([[-3, 0], [3, 0], [0, 1], [0, -1.0]])
    vectors = np.pad(plane, ((0, 0), (0, 3))) @ ortho_group.rvs(5, random_state=0) + 7
    axes = principal_axes(vectors, np.sign(plane) * signs)
    assert axes.project(vectors) == pytest.approx(plane * signs, abs=1e-5)
    assert axes.explained_variance == pytest.approx([0.9, 0.1])


def test_y_is_at_right_angles_to_a_given_x():
    vectors = np.random.default_rng(0).normal(size=(20, 4)) * [3, 2, 1, 1]
    directions = principal_axes(vectors, np.zeros((20, 2)), x=np.array([0, 0, 0, 5.0])).directions
    assert directions[:, 0].tolist() == [0, 0, 0, 1]
    assert directions.T @ directions == pytest.approx(np.eye(2), abs=1e-6)


@pytest.mark.parametrize("share_backed", [1.0, 0.7], ids=["always rejects", "sometimes alone in favour"])
def test_a_cabinet_of_the_centre_does_not_become_the_first_axis(share_backed):
    rng, leanings = np.random.default_rng(0), np.linspace(-1, 1, 12)
    in_opposition = np.where(np.isin(np.arange(12), [5, 6, 7]), -1, 1)
    by_leaning = np.sign(leanings[:, None] - rng.uniform(-0.6, 0.6, 200)) * rng.choice([-1, 1], 200)
    by_cabinet = np.outer(in_opposition, np.where(rng.random(200) < share_backed, 1, -1))
    space = decompose(np.hstack([by_leaning, by_cabinet]).astype(np.int8), 50)
    plain, x = (
        space.points @ principal_direction(space.points, np.ones(12), np.sign(leanings), covariance)
        for covariance in (None, space.split_covariance)
    )
    assert np.corrcoef(plain, leanings)[0, 1] < 0.8
    assert np.corrcoef(x, leanings)[0, 1] > 0.85


def test_two_parties_span_one_axis():
    vectors = np.array([[1.0, 0, 0], [-1, 0, 0]])
    assert principal_axes(vectors, np.zeros((2, 2))).project(vectors).tolist() == [[1, 0], [-1, 0]]
