import csv

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from parliament_assets.compass.geometry.cutting_lines import RIDGE, correlations, cutting_lines
from parliament_assets.compass.geometry.fit import in_sample_fit
from parliament_assets.compass.geometry.scaling import scale
from parliament_assets.errors import ParliamentError


def test_lines_are_ridge_logistic_regressions_on_the_choices_made():
    rng = np.random.default_rng(0)
    xy = rng.normal(size=(15, 2))
    xy = (xy - xy.mean(0)) / xy.std(0)
    choices = (np.sign(xy @ rng.normal(size=(2, 8)) + rng.normal(size=(15, 8))) * (rng.random((15, 8)) > 0.1)).astype(
        "i1"
    )
    for line, vote in zip(cutting_lines(xy, choices), choices.T, strict=True):
        model = LogisticRegression(C=1 / RIDGE, fit_intercept=False, tol=1e-9)
        assert line == pytest.approx(model.fit(np.c_[np.ones(15), xy][vote != 0], vote[vote != 0]).coef_[0], abs=1e-3)


def test_correlations_leave_out_gaps():
    positions = np.array([-2, -1, 0.5, 1, 9])
    choices = np.array([[1, 1, -1, 1, 0], [1, 1, 1, 1, 1], [0, 0, 0, 0, 0]], dtype=np.int8).T
    assert correlations(positions, choices) == pytest.approx([np.corrcoef(positions[:4], [1, 1, -1, 1])[0, 1], 0, 0])


def test_fit_on_a_worked_example():
    xy = np.array([[-1, 0], [-1, 0], [1, 0], [1, 0], [1, 0.0]])
    choices = np.array([[-1, -1, 1, 1, 1], [-1, -1, 1, 1, -1], [-1, 0, 1, 1, 1]], dtype=np.int8).T
    lines = np.tile([0, np.log(4), 0], (3, 1))  # gives 0.8 to the predicted side
    assert in_sample_fit(lines, xy, choices) == pytest.approx((14, 13 / 14, 1 - 1 / 5, (0.8**13 * 0.2) ** (1 / 14)))


def test_noise_seems_to_fit_in_sample_but_not_held_out():
    found = scale(np.random.default_rng(0).choice([1.0, -1.0], (12, 1500)))
    assert found.in_sample.apre > 0.2
    assert found.held_out.correct == pytest.approx(0.5, abs=0.04)


def test_planted_positions_are_found_and_an_absent_actor_gets_none():
    rng = np.random.default_rng(0)
    planted = rng.uniform(-1, 1, (60, 2)) * [1, 0.5]
    votes = np.sign(planted @ rng.normal(size=(2, 400)) + rng.normal(0, 0.3, 400) + rng.normal(0, 0.2, (60, 400)))
    votes[rng.random(votes.shape) < 0.2] = np.nan
    votes[0, 10:] = np.nan
    found = scale(votes)
    assert np.isnan([found.x[0], found.y[0]]).all()
    assert abs(np.corrcoef(found.x[1:], planted[1:, 0])[0, 1]) > 0.95
    assert abs(np.corrcoef(found.y[1:], planted[1:, 1])[0, 1]) > 0.9
    assert 0.5 < found.held_out.apre < found.in_sample.apre


@pytest.mark.parametrize("seed", range(40))
def test_any_tiny_matrix_gives_finite_positions_or_a_message(seed):
    rng = np.random.default_rng(seed)
    votes = rng.choice([1, -1, np.nan], rng.integers(1, 7, 2))
    try:
        found = scale(votes)
    except ParliamentError as error:
        assert "contested" in str(error)
    else:
        assert np.isfinite(found.x).sum() == np.isfinite(found.y).sum() >= 2


def test_the_senate_is_placed_as_published(shared):
    def read(name):
        with (shared / "reference" / "senate" / name).open(encoding="utf-8") as file:
            return list(csv.DictReader(file))

    found = scale(
        np.array([[float(cell or "nan") for cell in list(row.values())[1:]] for row in read("sen90_matrix.csv")])
    )
    x, y = np.array([[row["coord1D"], row["coord2D"]] for row in read("sen90_wnominate_published.csv")], dtype=float).T
    assert abs(np.corrcoef(found.x, x)[0, 1]) >= 0.98
    assert abs(np.corrcoef(found.y, y)[0, 1]) >= 0.95
