"""Each check passes on good rows, and names the bad ones."""

from datetime import UTC, date, datetime, timedelta

import pytest

from parliament_assets.chamber.tweede_kamer import tweede_kamer
from parliament_assets.quarters import Quarter
from parliament_assets.settings import Settings
from parliament_assets.warehouse.checks import CHECKS, provide_state, run_check
from parliament_assets.warehouse.ledger import Ledger
from parliament_assets.warehouse.tables import TABLES
from parliament_assets_tests.support.warehouse import run_model, warehouse

DAY, NOW = date(2024, 3, 5), Quarter.running()


def failures(given, built=(), read_at=None):
    db = warehouse(**given)
    run_model(db, "motion_controversy")
    ledger = Ledger(db, Settings(), tweede_kamer())
    for table in ("motions", "svd_vectors") if built else ():
        ledger.record(TABLES[table], built)
    provide_state(db, ledger, read_at)
    return {check.name: failure.offenders for check in CHECKS if (failure := run_check(check, db))}


def motion(name, seats_for, seats_against, is_adopted=True):
    tally = {"seats_for": seats_for, "seats_against": seats_against, "seats_absent": 0}
    return {"motion_id": name, "date": DAY, "outcome": "aangenomen", "is_adopted": is_adopted} | tally


def vectors(*rows):
    return [{"motion_id": name, "model": model, "vector": vector} for name, model, vector in rows]


def link(window, anchor, status="aligned"):
    return {"window_id": window, "anchor_window_id": anchor, "status": status}


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({"motions": [motion("a", 76, 74), motion("b", 75, 75, None)]}, {}),
        ({"motions": [motion("a", 76, 74), motion("b", 113, 74)]}, {"at_most_150_seats": ["2024-03-05 b 187 seats"]}),
        ({"motions": [motion("a", 72, 72)]}, {"tally_matches_outcome": ["2024-03-05 a aangenomen at 72-72"]}),
        ({"motions": [motion(name, 76, 74) for name in "aab"]}, {"keys_unique": ["a"]}),
        (
            {"parties": [{"party": "SP"}], "party_votes": [{"party": name, "date": DAY} for name in ("SP", "Nieuw")]},
            {"parties_known": ["Nieuw since 2024-03-05"]},
        ),
        (
            {
                "motions": [motion("a", 76, 74)],
                "motion_texts": [{"motion_id": "a", "window_id": "2024-Q1", "source": "subject", "problem": "gone"}],
            },
            {"listed_texts_read": ["2024-03-05 a gone"], "text_coverage": ["2024-Q1 0 of 1 have a text"]},
        ),
        (
            {
                "embeddings": vectors(
                    ("a", "m", [1.0]), ("b", "m", [float("nan")]), ("c", "n", [1.0]), ("d", "m", [1.0, 0])
                )
            },
            {"finite_and_of_one_model": ["b is not finite", "c is 1 wide, of n", "d is 2 wide, of m"]},
        ),
        (
            {"svd_vectors": [{"window_id": "2024-Q1", "entity_id": "SP", "vector": [float("inf")]}]},
            {"finite_and_of_one_method": ["2024-Q1 SP is not finite"]},
        ),
        (
            {
                "window_alignments": [
                    link("1", None, "first"),
                    link("2", None, "skipped"),
                    link("3", "1"),
                    link("4", "1"),
                ]
            },
            {"chain_unbroken_and_current": ["4 is not aligned to 3"]},
        ),
    ],
)
def test_a_check_names_the_offending_records(given, expected):
    assert failures(given) == expected


def test_a_gap_breaks_the_chain():
    assert f"{NOW - 1} was never built" in failures({}, [NOW - 2, NOW])["chain_unbroken_and_current"]


def test_a_warehouse_is_fresh_if_it_was_read_lately_and_up_to_now():
    today, long_ago = datetime.now(UTC), datetime.now(UTC) - timedelta(days=3)
    assert failures({}, [NOW], today) == {}
    assert failures({}, [NOW - 1], today) == {"fresh": [f"the warehouse ends at {NOW - 1}, before {NOW}"]}
    assert "was last read on" in failures({}, [NOW], long_ago)["fresh"][0]
