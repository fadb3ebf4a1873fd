import json
from contextlib import nullcontext
from datetime import date

import pytest
from typer.testing import CliRunner

from parliament_assets.cli import reversals as cli
from parliament_assets.errors import ParliamentError
from parliament_assets.queries.reversals import reversals
from parliament_assets.queries.similar import similar
from parliament_assets.similarity.recurrence.reversals import build_reversals
from parliament_assets_tests.support.relatives import built_requests
from parliament_assets_tests.support.warehouse import rows, warehouse

FERRY, LOCKS = "de veerpontheffing op Texel afschaffen", "sluiswachters in Zeeland behouden"


@pytest.fixture(scope="module")
def db():
    return built_requests(
        [
            ("first", "2023-01-10", FERRY, "Turns+ Steady+ Slips+ Slipped-! Old- Parent+"),
            ("second", "2024-01-10", FERRY, "Turns- Steady+ Slips-! Slipped+ New+ Parent+ Splinter-"),
            ("soon", "2024-01-16", FERRY, "Turns- Steady+"),
            (
                "third",
                "2024-06-04",
                "de veerpontheffing op Texel",
                "Turns- Steady-",
                "verzoekt de regering de veerpontheffing op Texel af te schaffen",
            ),
            ("opposite", "2024-09-03", "de veerpontheffing op Texel niet afschaffen", "Turns+ Steady+"),
            ("locks", "2023-01-10", LOCKS, "Turns+ Steady+"),
            ("locks_a", "2024-03-05", LOCKS, "Turns- Steady+"),
            ("locks_b", "2024-03-05", LOCKS, "Turns+ Steady+"),
        ],
        party_lineage=[
            {"date": date(2023, 6, 1), "kind": "rename", "predecessor": "Old", "successor": "New"},
            {"date": date(2023, 6, 1), "kind": "split", "predecessor": "Parent", "successor": "Splinter"},
        ],
        cabinet_parties=[
            {"cabinet": "I", "party": "Steady", "first_day": date(2022, 1, 1), "last_day": date(2023, 8, 31)},
            {"cabinet": "II", "party": "Turns", "first_day": date(2023, 9, 1), "last_day": date(2024, 5, 1)},
        ],
    )


def test_recurrences_are_two_weeks_apart_and_never_the_opposite(db):
    assert rows(db, "select motion_id, list_sort(list(earlier_id)) from recurrences group by 1 order by 1") == [
        ("locks_a", ["locks"]),
        ("locks_b", ["locks"]),
        ("second", ["first"]),
        ("soon", ["first"]),
        ("third", ["first", "second", "soon"]),
    ]


def test_a_turn_counts_once_and_a_mistake_a_split_or_a_day_of_both_votes_never(db):
    query = "select motion_id, party, vote, is_governing, earlier_id, earlier_party, was_governing from reversals"
    assert sorted(rows(db, query)) == [
        ("second", "New", "voor", False, "first", "Old", False),
        ("second", "Turns", "tegen", True, "first", "Turns", False),
        ("third", "Steady", "tegen", None, "soon", "Steady", False),
    ]


def test_a_party_governs_on_after_a_rename_and_of_a_days_votes_the_first_turn_follows_the_last_one_before():
    days = {"b": "2023-01-10", "c": "2023-01-10", "z": "2024-01-10", "y": "2024-01-10"}
    db = built_requests(
        [(name, day, FERRY, "Old+" if day < "2024" else "New-") for name, day in days.items()]
        + [("other", "2023-01-10", LOCKS, "Old+")],
        party_lineage=[{"date": date(2023, 6, 1), "kind": "rename", "predecessor": "Old", "successor": "New"}],
        cabinet_parties=[{"cabinet": "I", "party": "Old", "first_day": date(2022, 1, 1)}],
    )
    assert rows(db, "select earlier_id, motion_id, was_governing, is_governing from reversals") == [
        ("c", "z", True, True)
    ]


def test_only_a_recurrence_has_changed_sides(db):
    hits = {hit.motion.motion_id: hit for hit in similar(db, "second").relatives}
    assert sorted(hits["first"].changed_sides) == [("New", "Old", "tegen", "voor"), ("Turns", "Turns", "voor", "tegen")]
    assert (hits["first"].voted_differently, hits["first"].count_parties_compared) == ([], 4)
    assert hits["opposite"].changed_sides == []
    assert hits["opposite"].voted_differently == [("Turns", "Turns", "tegen", "voor")]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"limit": 0}, ["Steady", "Turns", "New"]),
        ({"limit": 1}, ["Steady"]),
        ({"party": "old"}, ["New"]),
        ({"party": "Slips"}, []),
        ({"window": "2024-Q1"}, ["Turns", "New"]),
    ],
)
def test_reversals_are_selected(db, options, expected):
    assert [row.party for row in reversals(db, **options)] == expected


def test_bad_input_is_named(db):
    for message, options in {
        "No party": {"party": "X"},
        "no votes in": {"window": 2019},
        "limit": {"limit": -1},
    }.items():
        with pytest.raises(ParliamentError, match=message):
            reversals(db, **options)
    with pytest.raises(ParliamentError, match="parliament refresh"):
        reversals(warehouse())


def test_the_command_shows_both_requests_dates_and_roles(db, monkeypatch):
    monkeypatch.setattr(cli, "open_warehouse", lambda *_: nullcontext((db, None)))

    def run(*arguments):
        return CliRunner().invoke(cli.commands, arguments, catch_exceptions=False)

    shown = " ".join(run("Turns").stdout.split())
    assert (
        "2023-01-10 first no outcome Mus De veerpontheffing op Texel afschaffen Voted for: Turns (not in the cabinet)."
        in shown
    )
    assert shown.endswith("Changed sides, and voted against: Turns (in the cabinet).")
    cut = run("--limit", "1", "--format", "json")
    [row] = json.loads(cut.stdout)
    assert (row["request"], row["earlier_request"]) == (
        "verzoekt de regering de veerpontheffing op Texel af te schaffen",
        FERRY,
    )
    assert (row["date"], row["earlier_date"], row["earlier_id"]) == ("2024-06-04", "2024-01-16", "soon")
    assert "stops at the latest 1" in cut.stderr


def test_a_recurrence_that_is_not_firm_is_no_change_of_sides():
    db = built_requests([("first", "2023-01-10", FERRY, "Turns+"), ("second", "2024-01-10", FERRY, "Turns-")])
    assert rows(db, "select party from reversals") == [("Turns",)]
    db.execute("update recurrences set is_firm = false")
    assert build_reversals(db)["reversals"].num_rows == 0
    [hit] = similar(db, "second").relatives
    assert (hit.changed_sides, len(hit.voted_differently)) == ([], 1)
