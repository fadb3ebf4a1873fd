import random
from datetime import date
from itertools import permutations

import pytest

from parliament_assets_tests.support.ballots import ballot, modelled
from parliament_assets_tests.support.warehouse import rows


def test_agreement_counts_only_votes_that_both_cast():
    db = modelled(
        ballot("1", "A+ B+ C-"),
        ballot("2", "A+ B- C0"),
        ballot("3", "A- B-! C.x+ C.y-"),
        ballot("4", "A+ B-", "2024-04-02"),
    )
    assert rows(db, "from party_agreement where party = 'A'") == [
        ("2024-Q1", "A", "B", 3, 2, 2 / 3),
        ("2024-Q1", "A", "C", 1, 0, 0),
        ("2024-Q2", "A", "B", 1, 0, 0),
    ]


def test_agreement_equals_a_plain_count_in_both_orders():
    chance = random.Random(1)
    votes = [{party: chance.choice("++--0") for party in "ABCD"} for _ in range(200)]
    db = modelled(*(ballot(str(n), " ".join(map("".join, vote.items()))) for n, vote in enumerate(votes)))
    shared = {pair: [v[pair[0]] + v[pair[1]] for v in votes] for pair in permutations("ABCD", 2)}
    assert rows(db, "select party, other_party, count_votes, count_alike from party_agreement") == [
        (*pair, sum("0" not in both for both in cast), cast.count("++") + cast.count("--"))
        for pair, cast in shared.items()
    ]


def test_controversy_is_one_minus_the_margin_in_seats():
    db = modelled(ballot("1", "A+75 B-75"), ballot("2", "A+25 B-75 C050"), ballot("3", "A+150"), ballot("4", "A0150"))
    assert rows(db, "select motion_id, margin, controversy from motion_controversy") == [
        ("1", 0, 1),
        ("2", 50, 0.5),
        ("3", 150, 0),
    ]


CABINET = [
    {"cabinet": "I", "party": "A", "first_day": date(2024, 1, 1), "last_day": None},
    {"cabinet": "I", "party": "B", "first_day": date(2024, 1, 1), "last_day": date(2024, 2, 1)},
]
DISTANCE = "select count_coalition_votes, coalition_distance from window_polarization"


@pytest.mark.parametrize(("day", "distance"), [("2024-02-01", 1), ("2024-02-02", 0.75)])
def test_the_coalition_is_that_of_the_day(day, distance):
    db = modelled(ballot("1", "A+50 B+25 C-75", day), cabinet_parties=CABINET)
    assert rows(db, DISTANCE) == [(1, distance)]


def test_without_a_cabinet_or_a_compass_there_is_no_figure():
    db = modelled(ballot("1", "A+50 C-50", "2023-05-09"), cabinet_parties=CABINET)
    assert rows(db, "from window_polarization") == [("2023-Q2", 1, None, 1, 0, None, None, None)]


@pytest.mark.parametrize("repeats", [1, 20])
def test_more_of_the_same_votes_change_nothing(repeats):
    votes = ["A+50 B+25 C-75", "A+50 B+25 C+75"] * repeats
    db = modelled(*(ballot(str(n), vote) for n, vote in enumerate(votes)), cabinet_parties=CABINET)
    assert rows(db, "select mean_controversy, coalition_distance from window_polarization") == [(0.5, 0.5)]


def test_polarization_weighs_parties_by_their_seats():
    places = [("A", -0.6, -0.8, 75), ("B", 0.6, 0.8, 75), ("C", 9.0, 9.0, 0)]
    positions = [dict(zip(("party", "x", "y", "seats"), place, strict=True), window_id="2024-Q1") for place in places]
    db = modelled(ballot("1", "A+75 B-75"), party_positions=positions)
    assert rows(db, "select polarization from window_polarization") == [(pytest.approx(1),)]
