"""The demo chamber's planted positions and drift, against what the compass makes of its votes."""

import numpy as np
import pytest

from parliament_assets.queries.moves import moves
from parliament_assets_tests.support.compass import SETTINGS, points
from parliament_assets_tests.support.planted import SOURCE, TRUTH, coverage, demo_with_other_votes, limit_points
from parliament_assets_tests.support.warehouse import rows


@pytest.fixture(scope="module")
def chambers():
    return [demo_with_other_votes(seed) for seed in range(6)]


@pytest.fixture(scope="module")
def limits():
    return limit_points()


def test_the_regions_of_the_demo_hold_the_truth_nine_times_in_ten(demo_db, limits):
    assert 0.85 <= coverage(demo_db, limits) <= 0.95


def test_so_do_they_with_other_votes(chambers, limits):
    assert 0.85 <= np.mean([coverage(db, limits) for db in chambers]) <= 0.95


def test_planted_positions_are_recovered_in_every_quarter(demo_db):
    for quarter in SOURCE.quarters:
        found, planted = points(demo_db, str(quarter)), TRUTH.positions(quarter)
        assert found.keys() == planted.keys()
        pairs = np.array([[*found[party], *planted[party]] for party in planted])
        assert np.corrcoef(pairs.T)[[0, 1], [2, 3]].min() > 0.9


def test_the_planted_drift_is_the_longest_move_and_real(demo_db):
    first, last = SOURCE.quarters[0], SOURCE.quarters[-1]
    longest = moves(demo_db, SETTINGS, str(first), str(last)).moves[0]
    assert (longest.name, longest.step.is_real) == (TRUTH.drifter, True)
    assert longest.step.dx > longest.step.dx_margin


def test_only_the_drifter_has_turning_points(demo_db, chambers):
    for db in (demo_db, *chambers):
        assert rows(db, "select distinct party from turning_points") == [(TRUTH.drifter,)]


def test_an_election_and_the_cabinet_just_after_it_are_both_compared(demo_db):
    assert rows(demo_db, "select count(distinct event_date) from event_moves") == [(2,)]


def test_parties_that_stand_still_seldom_seem_to_move(chambers):
    query = "select avg(is_real::int) from party_moves where link = 'same' and party != $1"
    assert np.mean([rows(db, query, TRUTH.drifter) for db in chambers]) < 0.09


def test_planted_rebels_stand_furthest_from_their_parties(demo_db):
    query = """
        select mp_id from mp_positions as member join party_positions as party using (window_id, party)
        group by mp_id order by avg(sqrt((member.x - party.x) ** 2 + (member.y - party.y) ** 2)) desc limit $1"""
    assert {mp_id for (mp_id,) in rows(demo_db, query, len(TRUTH.rebels()))} == TRUTH.rebels()
