from datetime import date

import numpy as np
import pytest

from parliament_assets.compass.examples import pick_examples
from parliament_assets.compass.votes import Votes
from parliament_assets.queries.compass import compass
from parliament_assets_tests.support.compass import POSITIONS, SETTINGS, built, quarter_votes
from parliament_assets_tests.support.warehouse import rows, run_model

ELECTION = date(2024, 1, 25)


@pytest.fixture(scope="module")
def db():
    """An election gives the seats of A to N, and B is not listed on the last day."""
    votes = quarter_votes("2024-Q1", POSITIONS | {"N": (0.3, 0.7)})
    last = max(row["date"] for row in votes)
    absent = {"A": lambda day: day >= ELECTION, "N": lambda day: day < ELECTION, "B": lambda day: day == last}
    votes = [row for row in votes if not (row["party"] in absent and absent[row["party"]](row["date"]))]
    return built(votes, motion_controversy=[{"motion_id": "1", "window_id": "2024-Q1"}])


def test_a_party_whose_seats_went_to_others_is_gone_and_counted_apart(db):
    assert rows(db, "select party, seats, last_seats from party_positions where is_gone") == [("A", 0, 10)]
    run_model(db, "window_polarization")
    assert rows(db, "select count_seats, count_gone_parties from window_polarization") == [(80, 1)]


@pytest.mark.parametrize(("window", "kind"), [("2024-Q1", None), ("2024", None), ("2024-Q1", "motion")])
def test_seats_add_up_in_any_selection(db, window, kind):
    found = compass(db, SETTINGS, window, kind=kind)
    assert sum(position.seats for position in found.positions) == 80
    assert "Gone by then, with the seats that they last had: A (10)." in found.remarks


@pytest.mark.parametrize(
    ("days", "dossiers", "picked"),
    [
        ([0, 1, 2, 3, 4], [0, 1, 2, 3, 4], [0, 1]),
        ([0, 0, 1, 2, 3], [-1] * 5, [0, 2]),
        ([0, 1, 2, 3, 4], [7, 7, 7, 8, 9], [0, 3]),
        ([0, 0, 0, 0, 1], [7, 7, 7, 7, 8], [0, 1]),  # the only other debate shows too little
    ],
)
def test_examples_are_spread_over_days_and_dossiers(days, dossiers, picked):
    votes = Votes([], None, np.array(days), np.array(dossiers), None, None, None, None)
    assert pick_examples(np.array([0.9, 0.9, 0.85, 0.8, 0.3]), votes, 2) == picked


def test_each_end_of_an_axis_lists_votes_that_it_supported_from_different_days(db):
    query = """
        select supported_by, count(distinct date), sign(max(correlation)), sign(min(correlation)),
            list(round(abs(correlation), 6) order by rank) = list_reverse_sort(list(round(abs(correlation), 6)))
        from axis_motions where axis = 'x' group by all order by all"""
    assert rows(db, query) == [("left", 5, -1, -1, True), ("right", 5, 1, 1, True)]
