from datetime import date

import numpy as np
import pytest

from parliament_assets.errors import ParliamentError
from parliament_assets.queries.filings import cosigners, own_positions
from parliament_assets_tests.support.compass import built, quarter_votes
from parliament_assets_tests.support.warehouse import rows, run_model, warehouse

PARTY = {"an": "A", "bo": "A", "cy": "A", "di": "B", "ed": "B"}
# Who signed, the first one first; the dossier; and where the backers stand, if anyone dissented.
FILED = [
    *[("an di ed", dossier, x) for dossier, x in zip("aabbc", [0.1, 0.1, 0.5, 0.5, None], strict=True)],
    *[("bo an", dossier, -0.2) for dossier in "abcde"],
    *[("cy", "a", -0.4)] * 5,
    ("an bo", "c", 0.3),
]


@pytest.fixture(scope="module")
def db():
    """The last motion is of the next year, and the same term."""
    days = [date(2024, 2, 1)] * (len(FILED) - 1) + [date(2025, 2, 1)]
    keys = [{"motion_id": f"{at:02}", "date": day, "window_id": f"{day.year}-Q1"} for at, day in enumerate(days)]
    filed = list(zip(keys, FILED, strict=True))
    db = warehouse(
        motions=[key | {"dossier": dossier} for key, (_, dossier, _) in filed],
        motion_submitters=[
            key | {"position": at + 1, "mp_id": mp, "mp_name": mp.title(), "party": PARTY[mp], "is_first": at == 0}
            for key, (signers, *_) in filed
            for at, mp in enumerate(signers.split())
        ],
        motion_positions=[
            {"motion_id": key["motion_id"], "window_id": key["window_id"], "backers_x": x, "backers_y": -x}
            for key, (*_, x) in filed
            if x is not None
        ],
        mp_positions=[{"window_id": "2024-Q1", "mp_id": mp, "mp_name": mp.title()} for mp in PARTY],
        party_votes=[{"party": party} for party in "AB"],
        elections=[{"date": date(2023, 11, 22), "installed_on": date(2023, 12, 6)}],
    )
    for model in ("filed_motions", "mp_own_positions", "mp_cosigners", "mp_cosigner_parties"):
        run_model(db, model)
    return db


def test_a_member_stands_at_the_mean_of_their_backers_with_an_error_by_dossier(db):
    year, thin, term = own_positions(db, "an")
    assert (year.period, year.count_motions, year.count_dossiers) == ("2024", 5, 3)
    assert (year.x, year.y, year.colleagues_x) == pytest.approx((0.24, -0.24, -0.3))
    assert year.x_se == pytest.approx(np.sqrt(3 / 2 * (0.28**2 + 0.52**2 + 0.24**2)) / 5, abs=1e-6)
    assert (thin.period, thin.x, thin.x_se, thin.colleagues_x) == ("2025", None, None, None)
    assert (term.period, term.count_motions, term.x) == ("term-2023", 6, pytest.approx(0.25))


def test_motions_that_happen_to_agree_leave_an_error_and_one_dossier_gives_no_position(db):
    found = own_positions(db, party="a", period=2024)
    assert [(one.mp_id, one.x) for one in found] == [("bo", -0.2), ("an", 0.24), ("cy", None)]
    assert found[0].x_se == pytest.approx(np.std([x or 0 for *_, x in FILED[:-1]]) / np.sqrt(5), abs=1e-6)
    assert own_positions(db, party="B") == []


def test_cosigners_count_once_a_motion_by_person_and_by_party(db):
    found = cosigners(db, "An")
    assert found.parties == [("B", 5, 6), ("A", 1, 6)]
    assert found.members == [("di", "Di", "B", 5, 6), ("ed", "Ed", "B", 5, 6), ("bo", "Bo", "A", 1, 6)]
    assert cosigners(db, "An", period="Term 2023") == found
    assert cosigners(db, "An", period=2025).parties == [("A", 1, 1)]


def test_a_period_without_filed_motions_gets_a_message(db):
    with pytest.raises(ParliamentError, match="There are some in 2024, 2025, term-2023"):
        own_positions(db, period="2024-Q1")


def test_backers_are_measured_from_the_mean_of_those_that_voted():
    query = """
        select any_value(backers_x) - avg(x) filter (vote = 'voor') + avg(x) filter (vote != 'afwezig')
        from motion_positions join party_votes using (motion_id) join party_positions using (party)
        group by motion_id"""
    assert np.abs(rows(built(quarter_votes("2024-Q1")), query)).max() < 1e-9
