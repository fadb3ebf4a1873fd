"""The demo chamber's planted positions and drift, against what the compass makes of its votes."""

import numpy as np
import pytest

from parliament_assets.compass.anchors import Seating, find_anchors
from parliament_assets.compass.geometry.choices import is_contested
from parliament_assets.compass.geometry.procrustes import align
from parliament_assets.compass.geometry.svd import decompose
from parliament_assets.compass.lineage import read_lineage
from parliament_assets.compass.stored import find_axes, read_chain
from parliament_assets.queries.moves import moves
from parliament_assets.sources.demo.source import DEFAULT_MOTIONS, DEFAULT_QUARTERS, DemoSource
from parliament_assets_tests.support.compass import SETTINGS, built, points, quarter_votes
from parliament_assets_tests.support.warehouse import rows

SOURCE = DemoSource()
TRUTH, SEEDS = SOURCE.truth, range(6)


@pytest.fixture(scope="module")
def chambers():
    """The demo's parties, with other votes for each seed."""
    facts = {name: [row._asdict() for row in getattr(SOURCE.chamber, name)] for name in ("parties", "party_lineage")}

    def votes(seed):
        for quarter in SOURCE.quarters:
            yield from quarter_votes(
                str(quarter), TRUTH.positions(quarter), DEFAULT_MOTIONS // DEFAULT_QUARTERS, 16, seed
            )

    return [built(list(votes(seed)), **facts) for seed in SEEDS]


@pytest.fixture(scope="module")
def limits():
    """Per quarter, where the planted positions put the parties when they vote without end."""
    further = (TRUTH.further_votes(quarter, 30_000) for quarter in SOURCE.quarters)
    return [dict(zip(f.parties, decompose(f.votes[:, is_contested(f.votes)], 50).points, strict=True)) for f in further]


def coverage(db, limits):
    """The true points form a chain of their own. Only its first quarter is turned onto the estimates."""
    chain, lineage = read_chain(db), read_lineage(db)
    axes, previous, held = find_axes(db, chain), None, []
    for window, limit in zip(chain, limits, strict=True):
        seating = Seating(str(window.quarter), limit, dict.fromkeys(limit), {})
        first = dict(zip(window.placement.names, window.placement.vectors, strict=True))
        anchors = find_anchors(seating, previous, lineage) if previous else first
        alignment = align(np.array([limit[party] for party in anchors]), np.array(list(anchors.values())))
        previous = seating._replace(
            vectors=dict(zip(limit, alignment.move(np.array(list(limit.values()))), strict=True))
        )
        query = "select party, x, y, region_major, region_minor, region_angle from party_positions where window_id = $1"
        for party, x, y, major, minor, angle in rows(db, query, str(window.quarter)):
            miss = complex(*axes.project(previous.vectors[party]) - (x, y)) * np.exp(-1j * angle)
            held.append(np.hypot(miss.real / major, miss.imag / minor) <= 1)
    return np.mean(held)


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


def test_parties_that_stand_still_seldom_seem_to_move(chambers):
    query = "select avg(is_real::int) from party_moves where link = 'same' and party != $1"
    assert np.mean([rows(db, query, TRUTH.drifter) for db in chambers]) < 0.09


def test_planted_rebels_stand_furthest_from_their_parties(demo_db):
    query = """
        select mp_id from mp_positions as member join party_positions as party using (window_id, party)
        group by mp_id order by avg(sqrt((member.x - party.x) ** 2 + (member.y - party.y) ** 2)) desc limit $1"""
    assert {mp_id for (mp_id,) in rows(demo_db, query, len(TRUTH.rebels()))} == TRUTH.rebels()
