import math

import numpy as np
import pytest
from scipy import stats

from parliament_assets.compass.geometry.choices import is_contested
from parliament_assets.compass.geometry.procrustes import align
from parliament_assets.compass.geometry.regions import Estimate, radius, region, step
from parliament_assets.compass.geometry.resampling import resample
from parliament_assets.compass.geometry.svd import decompose
from parliament_assets.sources.demo.votes import draw_party_votes
from parliament_assets_tests.support.compass import POSITIONS


def drawn(days, seed=0, count=240):
    found = draw_party_votes(np.random.default_rng(seed), list(POSITIONS.values()), count, days)
    kept = is_contested(found.votes.T) & found.votes.all(1)
    return found.votes.T[:, kept], found.sitting[kept]


def test_the_shortcut_equals_refitting_without_each_day():
    choices, days = drawn(8)
    space = decompose(choices, 50)
    refits = [decompose(choices[:, days != day], 50).points for day in np.unique(days)]
    shifts = np.array([align(points, space.points).move(points) - space.points for points in refits])
    expected = np.einsum("dia,dib->iab", shifts, shifts) * (len(refits) - 1) / len(refits)
    assert resample(space, choices, days).covariances == pytest.approx(expected, abs=1e-7)


def test_under_three_days_single_votes_are_resampled():
    choices, days = drawn(8)
    space = decompose(choices, 50)
    assert [resample(space, choices, days % count).unit for count in (1, 2, 3)] == ["votes", "votes", "days"]


def test_gaps_widen_the_uncertainty():
    choices, days = drawn(12, count=600)
    gapped = choices.copy()
    gapped[4, days < 9] = 0
    kept = is_contested(gapped)
    full, partial = (resample(decompose(c[:, kept], 50), c[:, kept], days[kept]) for c in (choices, gapped))
    assert partial.covariances[4, :2, :2].trace() > 2 * full.covariances[4, :2, :2].trace()


@pytest.mark.parametrize("freedom", [2, 3.5, 11, 200])
def test_the_radius_is_hotellings(freedom):
    assert radius(0.9, freedom) ** 2 == pytest.approx(2 * freedom / (freedom - 1) * stats.f.ppf(0.9, 2, freedom - 1))


def test_a_region_lies_along_its_covariance():
    found = region(Estimate(np.zeros(2), np.array([[2.5, 1.5], [1.5, 2.5]]), 10))
    reach = radius(0.9, 10)
    assert found == pytest.approx((math.sqrt(2.5), math.sqrt(2.5), 2 * reach, reach, math.pi / 4))


def test_a_move_is_judged_by_the_noise_in_its_own_direction():
    before = Estimate(np.zeros(2), np.diag([0.01, 0.0001]), 10)
    along_x, along_y = (step(before, before._replace(xy=np.array(xy))) for xy in ([0.2, 0], [0, 0.2]))
    assert (along_x.is_real, along_y.is_real) == (False, True)
    assert along_x.threshold == pytest.approx(radius(0.95, 20) * math.sqrt(0.02)) == along_x.dx_margin


def test_standing_still_without_noise_is_no_move():
    certain = Estimate(np.ones(2), np.zeros((2, 2)), 5)
    assert not step(certain, certain).is_real
    assert not step(certain, certain._replace(xy=np.ones(2) + 1e-7)).is_real
