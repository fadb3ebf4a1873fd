import numpy as np
import pytest

from parliament_assets.compass.chain import build_svd_vectors
from parliament_assets.compass.positions import build_compass
from parliament_assets.compass.windows import build_window_svd
from parliament_assets.quarters import Quarter
from parliament_assets_tests.support.compass import POSITIONS, SETTINGS, built, member_votes, points, quarter_votes
from parliament_assets_tests.support.warehouse import rows, warehouse


def without(*parties):
    return {party: position for party, position in POSITIONS.items() if party not in parties}


def test_a_quarter_records_what_it_was_fitted_on():
    votes = quarter_votes("2024-Q1")
    db = built(votes)
    splits = {}
    for row in votes:
        splits.setdefault(row["motion_id"], set()).add(row["vote"])
    contested = sum({"voor", "tegen"} <= split for split in splits.values())
    query = (
        "select status, count_motions, count_contested, count_days, count_parties, dimensions, resampled from windows"
    )
    assert rows(db, query) == [("fitted", 200, contested, 12, 8, 7, "days")]
    assert rows(db, "select list_sum(explained_variance) from windows") == [(pytest.approx(1),)]
    query = "select count(*), count(*) filter (list_dot_product(vector, vector) > 0), max(len(vector)) from svd_vectors"
    assert rows(db, query + " where entity_type = 'motion'") == [(200, contested, 50)]


def test_the_dimensions_are_a_setting():
    db = built(quarter_votes("2024-Q1") + quarter_votes("2024-Q2"), SETTINGS.model_copy(update={"dimensions": 3}))
    assert rows(db, "select distinct len(vector), model like '%dimensions=3%' from svd_vectors") == [(3, True)]


def test_a_thin_quarter_is_pooled_but_places_only_its_own_parties_and_motions(caplog):
    db = built(quarter_votes("2024-Q1") + quarter_votes("2024-Q4", without("H"), count=10))
    assert rows(db, "select status from windows order by window_id") == [
        ("fitted",),
        ("skipped",),
        ("skipped",),
        ("pooled",),
    ]
    assert sorted(points(db, "2024-Q4")) == list(without("H"))
    assert rows(db, "select count(*) from svd_vectors where window_id = '2024-Q4' and entity_type = 'motion'") == [
        (10,)
    ]
    assert rows(db, "select bool_and(starts_with(motion_id, window_id)) from motion_positions") == [(True,)]
    assert rows(db, "select anchor_window_id from window_alignments where window_id = '2024-Q4'") == [("2024-Q1",)]
    assert "2024-Q2 to 2024-Q3 (skipped): no votes were cast" in caplog.text
    assert "2024-Q4 (pooled)" in caplog.text


@pytest.mark.parametrize(
    ("given", "reason"), [({"count": 10}, "the year up to its end has too few"), ({"seats": 1}, "only 8 seats voted")]
)
def test_a_quarter_that_is_too_thin_is_skipped(given, reason):
    db = built(quarter_votes("2023-Q1") + quarter_votes("2024-Q1", **given))
    [(status, found)] = rows(db, "select status, reason from windows where window_id = '2024-Q1'")
    assert status == "skipped"
    assert reason in found
    assert not points(db, "2024-Q1")


def test_unknown_seats_do_not_stop_a_quarter():
    assert rows(built(quarter_votes("2024-Q1", seats=None)), "select count(*), count(seats) from party_positions") == [
        (8, 0)
    ]


def test_a_party_with_few_votes_has_no_position():
    votes = [row for row in quarter_votes("2024-Q1") if row["party"] != "H" or row["motion_id"] < "2024-Q1-0015"]
    assert sorted(points(built(votes), "2024-Q1")) == list(without("H"))


def test_a_party_that_is_renamed_within_a_quarter_has_one_point_under_both_names():
    votes = quarter_votes("2024-Q1")
    renamed = [
        row | {"party": "Z"} if row["party"] == "B" and row["motion_id"] > "2024-Q1-0190" else row for row in votes
    ]
    db = built(renamed, party_lineage=[{"kind": "rename", "predecessor": "B", "successor": "Z"}])
    assert points(db, "2024-Q1")["Z"] == pytest.approx(points(db, "2024-Q1")["B"], abs=1e-6)
    assert rows(db, "select count_votes from party_positions where party = 'Z'") == [(9,)]


def test_only_recorded_dissent_or_a_change_of_party_moves_a_member():
    votes = quarter_votes("2024-Q1")
    votes = [row | {"vote": "voor"} if row["vote"] == "afwezig" else row for row in votes]
    rebel = [row | {"party": "A", "is_recorded": True} for row in member_votes(votes, {"H": ["rebel"]})]
    switcher = member_votes(votes[:400], {"A": ["switcher"]}) + member_votes(votes[400:], {"H": ["switcher"]})
    db = built(votes, mp_votes=member_votes(votes, {"A": ["loyal"]}) + rebel + switcher)
    parties = points(db, "2024-Q1")
    members = {
        mp_id: row
        for mp_id, *row in rows(db, "select mp_id, x, y, party, count_recorded, count_dissents from mp_positions")
    }
    differences = sum(a["vote"] != h["vote"] for a, h in zip(votes[::8], votes[7::8], strict=True))
    expected = {
        "loyal": (parties["A"], "A", 0, 0),
        "rebel": (parties["H"], "A", 200, differences),  # votes just as H does
        "switcher": (0.25 * parties["A"] + 0.75 * parties["H"], "H", 0, 0),
    }
    for mp_id, (xy, *facts) in expected.items():
        assert members[mp_id][:2] == pytest.approx(xy, abs=1e-5)
        assert members[mp_id][2:] == facts


def test_an_empty_warehouse_builds():
    db, quarters = warehouse(), [Quarter(2024, 1)]
    assert build_window_svd(db, SETTINGS, quarters)["windows"]["status"].to_pylist() == ["skipped"]
    assert build_svd_vectors(db, SETTINGS, quarters)["window_alignments"]["status"].to_pylist() == ["skipped"]
    assert not any(table.num_rows for table in build_compass(db).values())


@pytest.mark.parametrize("seed", range(12))
def test_tiny_chambers_with_many_gaps_give_finite_numbers(seed):
    rng = np.random.default_rng(seed)
    votes = []
    for label in ("2024-Q1", "2024-Q2", "2024-Q3"):
        parties = {
            party: POSITIONS[party] for party in rng.choice(list("ACFH"), rng.integers(2, 5), replace=False).tolist()
        }
        drawn = quarter_votes(label, parties, int(rng.integers(2, 15)), int(rng.integers(1, 5)), seed)
        votes += [row | {"vote": "afwezig"} if rng.random() < 0.2 else row for row in drawn]
    db = built(votes, SETTINGS.model_copy(update={"min_contested_votes": 2}))
    sums = {
        "party_positions": "x + y + region_major",
        "party_moves": "threshold",
        "motion_positions": "surprise + slope_y",
    }
    for table, total in sums.items():
        assert rows(db, f"select * from {table} where isfinite({total}) is not true") == []
