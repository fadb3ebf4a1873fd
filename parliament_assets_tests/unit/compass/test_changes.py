"""Turning points and the comparisons around events, against planted moves."""

from datetime import date

import numpy as np
import pytest

from parliament_assets.cli.changes import print_event_moves, print_turning_points
from parliament_assets.compass.events import nearest_event, read_events
from parliament_assets.compass.geometry.breaks import find_breaks
from parliament_assets.compass.geometry.daily import Series
from parliament_assets.compass.votes import Scope, read_votes
from parliament_assets.errors import ParliamentError
from parliament_assets.quarters import Quarter
from parliament_assets.queries.changes import event_moves, turning_points
from parliament_assets_tests.support.compass import POSITIONS, built, points, quarter_votes
from parliament_assets_tests.support.planted import parties_in, upheaval
from parliament_assets_tests.support.warehouse import rows, warehouse

TURN, RENAMED = date(2024, 5, 3), date(2024, 10, 1)
CROSSED = POSITIONS | {"C": (0.6, 0.6)}


@pytest.fixture(scope="module")
def db():
    """In the middle of a quarter C joins the cabinet and crosses to the right. Later it is renamed Z."""
    labels = map(str, Quarter(2023, 3).through(Quarter(2025, 1)))
    pairs = [zip(*(quarter_votes(label, at, 300, 20) for at in (POSITIONS, CROSSED)), strict=True) for label in labels]
    votes = [new if new["date"] >= TURN else old for pair in pairs for old, new in pair]
    for row in votes:
        row["is_mistake"] = row["party"] == "C" and row["motion_id"][-1] in "02468"
        row["party"] = "Z" if row["party"] == "C" and row["date"] >= RENAMED else row["party"]
    return built(
        votes,
        party_lineage=[{"date": RENAMED, "kind": "rename", "predecessor": "C", "successor": "Z"}],
        cabinet_parties=[{"cabinet": "Een", "party": "C", "first_day": date(2024, 5, 1)}],
        elections=[{"date": date(2024, 11, 1)}],
    )


def series(xs, seed=0):
    """A day a week, each with 30 votes and an error of 0.1."""
    count = len(xs)
    xy = np.column_stack([xs, np.zeros(count)]) + np.random.default_rng(seed).normal(0, 0.1, (count, 2))
    return Series(7 * np.arange(count), np.full(count, 30), np.tile(np.eye(2), (count, 1, 1)), xy)


def test_a_move_inside_a_quarter_is_dated_to_its_sitting(db):
    [point] = turning_points(db)
    assert (point.party, point.date, point.is_gradual) == ("C", TURN, False)
    assert point.earliest_date < TURN <= point.latest_date
    assert (point.event_date, point.event) == (date(2024, 5, 1), "C joined the Een cabinet")
    at = points(db, "2024-Q1")  # it went from -0.3 to 0.6, which is half the way from A to H
    assert point.change.dx == pytest.approx((at["H"][0] - at["A"][0]) / 2, abs=0.15)
    assert point.change.last_day > RENAMED
    assert turning_points(db, "z") == turning_points(db, window="2024-Q2") == [point]
    assert turning_points(db, "A") == turning_points(db, window=2023) == []


def test_the_agreement_behind_it_can_be_counted_from_the_votes(db):
    [point] = turning_points(db)
    closer, further = point.change.closer_to, point.change.further_from
    assert closer.party in "GH"
    assert further.party in "AB"
    query = """
        select count_if(own.vote = other.vote), count(*)
        from party_votes as own join party_votes as other using (motion_id, date)
        where own.party in ('C', 'Z') and other.party = $1 and 'afwezig' not in (own.vote, other.vote)
        group by date >= $2 order by min(date)"""
    assert rows(db, query, closer.party, TURN) == [closer[1:3], closer[3:]]


def test_the_votes_behind_it_follow_it_on_several_days_and_hold_no_mistake(db):
    votes = turning_points(db)[0].change.votes
    assert len({vote.date for _, vote in votes}) == len(votes) == 10
    for choice, vote in votes:
        query = "select vote, is_mistake, date >= $2 from party_votes where party = 'C' and motion_id = $1"
        assert rows(db, query, vote.motion_id, TURN) == [(choice, False, True)]


def test_every_party_is_compared_around_each_event(db):
    found = event_moves(db)
    assert [(move.event_date.month, move.party, move.role) for move in found if move.verdict == "moved"] == [
        (5, "C", "joined")
    ]
    assert [move.party for move in event_moves(db, "C")] == ["C", "Z"]
    assert sum(move.verdict == "undecided" and not move.change.votes for move in found) == 15


def test_a_merged_party_is_compared_with_its_parts():
    later = {party: xy for party, xy in POSITIONS.items() if party not in "AB"} | {"M": (0.1, 0.6)}
    db = built(
        quarter_votes("2024-Q1") + quarter_votes("2024-Q2", later),
        party_lineage=[
            {"date": date(2024, 4, 1), "kind": "merger", "predecessor": party, "successor": "M"} for party in "AB"
        ],
        elections=[{"date": date(2024, 4, 1)}],
    )
    [move] = event_moves(db, "M")
    assert move.verdict == "moved"
    assert move.change.count_votes_before <= 200


def test_parties_that_stand_still_seldom_turn_while_others_move_and_the_agenda_changes():
    chambers = [upheaval(seed, 3, has_new_agenda=True) for seed in range(5)]
    turned = [parties_in(chamber.db, "turning_points") for chamber in chambers]
    assert sum(len(found & chamber.standing) for found, chamber in zip(turned, chambers, strict=True)) <= 0.05 * 45
    assert sum(len(found & chamber.movers) for found, chamber in zip(turned, chambers, strict=True)) >= 0.8 * 15


def test_no_change_is_dated_across_years_without_votes():
    votes = [quarter_votes(f"2020-Q{n}", days=20) + quarter_votes(f"2024-Q{n}", CROSSED, days=20) for n in (1, 2)]
    assert rows(built(votes[0] + votes[1]), "from turning_points") == []


def test_noise_seldom_breaks():
    assert sum(bool(find_breaks(series(np.zeros(150), seed))) for seed in range(100)) <= 3


def test_a_move_and_its_return_are_two_breaks_and_a_brief_one_is_none():
    found = find_breaks(series(np.repeat([0, 0.6, 0], [60, 50, 60])))
    assert [(at.after.days[0] // 7, at.is_gradual) for at in found] == [(60, False), (110, False)]
    assert find_breaks(series(np.repeat([0, 0.6, 0], [80, 3, 80]))) == []


def test_a_steady_drift_is_called_gradual():
    assert all(any(at.is_gradual for at in find_breaks(series(np.linspace(0, 0.3, 200), seed))) for seed in range(3))


def test_an_expected_day_makes_no_break_and_dates_one_only_if_the_votes_allow():
    assert find_breaks(series(np.zeros(120)), [420]) == []
    faint = series(np.repeat([0, 0.12], 60))
    [free] = find_breaks(faint)
    [settled] = find_breaks(faint, [free.latest])
    assert settled.after.days[0] == free.latest != free.after.days[0]
    assert settled.likeliest == free.likeliest == free.after.days[0]
    assert find_breaks(faint, [140])[0].after.days[0] == free.after.days[0]


def test_events_are_elections_and_changes_in_who_governs():
    terms = [("I", "A", 1, 2), ("I", "B", 1, 2), ("II", "A", 3, 6), ("II", "B", 3, 4), ("III", "A", 7, None)]
    terms += [("III", "C", 7, None)]
    db = warehouse(
        cabinet_parties=[
            {
                "cabinet": name,
                "party": party,
                "first_day": date(2024, 1, first),
                "last_day": last and date(2024, 1, last),
            }
            for name, party, first, last in terms
        ],
        elections=[{"date": date(2024, 1, 20)}],
    )
    events = read_events(db)
    assert [(event.date.day, event.description) for event in events] == [
        (1, "A and B joined the I cabinet"),
        (5, "B left the II cabinet"),
        (7, "C joined the III cabinet"),
        (20, "election"),
    ]
    days = date(2024, 1, 25), date(2024, 1, 30)
    assert [nearest_event(events, [party], *days).date.day for party in "BD"] == [5, 20]
    assert nearest_event(events, ["B"], date(2024, 6, 1), date(2024, 6, 2)) is None


def test_a_fall_is_an_event_unless_a_party_leaves_with_it_and_a_rename_is_none():
    def term(cabinet, party, first, last, fell_on):
        days = (date(2024, month, 1) for month in (first, last, fell_on))
        return dict(zip(("cabinet", "party", "first_day", "last_day", "fell_on"), (cabinet, party, *days), strict=True))

    db = warehouse(
        cabinet_parties=[term("I", "Old", 1, 6, 4), term("II", "New", 6, 10, 10) | {"first_day": date(2024, 6, 2)}],
        party_lineage=[{"date": date(2024, 3, 1), "kind": "rename", "predecessor": "Old", "successor": "New"}],
    )
    assert [(event.date.month, event.description) for event in read_events(db)] == [
        (1, "Old joined the I cabinet"),
        (4, "the I cabinet fell"),
        (10, "New left the II cabinet"),
    ]


@pytest.mark.parametrize("in_full", [False, True])
def test_a_date_that_comes_from_the_cabinet_is_said_to(db, capsys, in_full):
    [point] = turning_points(db)
    print_turning_points([point._replace(date_by_votes=TURN)], in_full=in_full)
    assert "votes alone" not in capsys.readouterr().out
    print_turning_points([point._replace(date_by_votes=date(2024, 4, 29))], in_full=in_full)
    assert "2024-05-03 is taken from the change of cabinet. By the votes alone it is 2024-04-29." in " ".join(
        capsys.readouterr().out.split()
    )


def test_an_undecided_comparison_names_a_turn_inside_its_stretches(db, capsys):
    moves = [move._replace(verdict="undecided", role=None) for move in event_moves(db, window="2024-Q2")]
    print_event_moves(moves, turning_points(db), in_brief=True)
    assert capsys.readouterr().out.count("undecided, turning point 2024-05-03") == 1


def test_a_days_votes_are_read_in_the_order_in_which_they_were_taken():
    motions = [{"motion_id": name, "date": TURN, "day_order": number} for number, name in enumerate("bca")]
    votes = [{"motion_id": name, "date": TURN, "party": "A", "vote": "voor"} for name in "abc"]
    assert list(read_votes(warehouse(motions=motions, party_votes=votes), Scope()).motion_ids) == ["b", "c", "a"]


def test_a_table_that_was_never_built_is_no_finding():
    with pytest.raises(ParliamentError, match="Run `parliament refresh`"):
        turning_points(warehouse())
