from datetime import date

import pytest

from parliament_assets.quarters import Quarter
from parliament_assets_tests.support.compass import POSITIONS, built, quarter_votes
from parliament_assets_tests.support.warehouse import rows, run_model, warehouse


def test_a_party_counts_as_governing_for_the_votes_that_it_cast_in_the_cabinet():
    days = {"1": date(2025, 6, 2), "2": date(2025, 6, 3), "0": date(2025, 4, 1)}
    db = warehouse(
        party_votes=[
            {"motion_id": motion_id, "window_id": "2025-Q2", "date": day, "party": party, "vote": "voor"}
            for motion_id, day in days.items()
            for party in "ABC"
        ],
        cabinet_parties=[
            {"cabinet": "I", "party": "B", "first_day": date(2025, 5, 1), "last_day": date(2025, 6, 2)},
            {"cabinet": "I", "party": "C", "first_day": date(2025, 5, 1)},
        ],
        party_positions=[
            {"window_id": "2025-Q2", "party": party, "x": x, "y": y}
            for party, x, y in [("A", -1, 1), ("B", 0, -2), ("C", 1, 1)]
        ],
    )
    run_model(db, "cabinet_names")
    run_model(db, "coalition_membership")
    run_model(db, "axis_coalition")
    assert rows(db, "select party, count_votes, count_governing from coalition_membership") == [
        ("A", 2, 0),
        ("B", 2, 1),
        ("C", 2, 2),
    ]
    assert rows(db, "select axis, correlation, count_parties, count_governing from axis_coalition") == [
        ("x", pytest.approx(1), 3, 2),
        ("y", pytest.approx(0), 3, 2),
    ]


def test_an_axis_has_no_correlation_with_a_cabinet_of_all_parties():
    db = warehouse(
        party_positions=[
            {"window_id": "2025-Q2", "party": party, "x": x, "y": x} for party, x in [("A", -1), ("B", 1)]
        ],
        coalition_membership=[
            {"window_id": "2025-Q2", "party": party, "count_votes": 5, "count_governing": 5} for party in "AB"
        ],
    )
    run_model(db, "axis_coalition")
    assert rows(db, "select correlation from axis_coalition") == [(None,), (None,)]


def test_two_parties_that_trade_places_make_a_structural_shift(caplog):
    steady = [row for quarter in Quarter(2023, 1).through(Quarter(2024, 2)) for row in quarter_votes(str(quarter))]
    db = built(steady + quarter_votes("2024-Q3", POSITIONS | {"B": POSITIONS["F"], "F": POSITIONS["B"]}))
    run_model(db, "structural_shifts")
    query = """
        select window_id, anchor_window_id, disparity > 5 * usual_disparity, list_sort(movers[:2])
        from structural_shifts"""
    assert rows(db, query) == [("2024-Q3", "2024-Q2", True, ["B", "F"])]
    assert "2024-Q3 fits 2024-Q2 unusually badly" in caplog.text
