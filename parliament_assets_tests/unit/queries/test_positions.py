from datetime import date

import numpy as np
import pytest

from parliament_assets.errors import ParliamentError
from parliament_assets.queries.axes import axes
from parliament_assets.queries.compass import Position, compass, window_fit
from parliament_assets.queries.moves import moves
from parliament_assets.queries.selected_tracks import selected_trajectory
from parliament_assets.queries.trajectories import member_trajectory, trajectory
from parliament_assets_tests.support.compass import POSITIONS, SETTINGS, built, member_votes, points, quarter_votes
from parliament_assets_tests.support.warehouse import rows, run_model, warehouse


@pytest.fixture(scope="module")
def db():
    """After an empty quarter, C has crossed to the right, A and B have merged into M, and S has split from H."""
    later = {party: xy for party, xy in POSITIONS.items() if party not in "AB"}
    later |= {"C": (0.6, 0.6), "M": (-0.8, 0.05), "S": (0.9, 0.1)}
    votes = quarter_votes("2024-Q1") + quarter_votes("2024-Q2") + quarter_votes("2024-Q4", later)
    links = [("merger", "A", "M"), ("merger", "B", "M"), ("split", "H", "S")]
    db = built(
        votes,
        mp_votes=member_votes(votes, {"A": ["Özil"], "M": ["Özil"], "C": ["Smit"], "D": ["Smit jr"]}),
        party_lineage=[dict(zip(("kind", "predecessor", "successor"), link, strict=True)) for link in links],
        cabinet_parties=[{"cabinet": "Een", "party": party, "first_day": date(2024, 4, 1)} for party in "BDF"],
        topics=[{"topic_id": 1, "name": "mest, vee", "words": ["mest", "vee"], "count_motions": 100}],
        motion_topics=[{"motion_id": f"2024-Q1-{number:04}", "topic_id": 1} for number in range(0, 200, 2)],
    )
    for model in ("cabinet_names", "coalition_membership", "axis_coalition"):
        run_model(db, model)
    return db


def placed(found):
    return {position.party: np.array([position.x, position.y]) for position in found.positions}


def test_a_quarter_gives_the_stored_rows_from_left_to_right(db):
    stored = rows(
        db, f"select {', '.join(Position._fields)} from party_positions where window_id = '2024-Q4' order by x"
    )
    assert compass(db, SETTINGS, "2024-q4").positions == compass(db, SETTINGS).positions == stored
    assert stored[0][0] == "M"


def test_a_range_with_the_votes_of_a_quarter_lands_on_that_quarter(db):
    found = placed(compass(db, SETTINGS, "2024-04-01..2024-06-29"))
    for party, xy in points(db, "2024-Q2").items():
        assert found[party] == pytest.approx(xy, abs=1e-5)


@pytest.mark.parametrize(
    ("window", "filters", "label", "most"),
    [
        ("2024-Q1..2024-Q2", {}, "2024-Q1..2024-Q2", 400),
        ("2024-Q1", {"kind": "Bills"}, "2024-Q1, kind bill", 40),
        ("2024", {"topic": "mest"}, "2024, topic 1 (mest, vee)", 100),
    ],
)
def test_any_selection_is_oriented_like_the_main_compass(db, window, filters, label, most):
    found = compass(db, SETTINGS, window, **filters)
    assert found.label == label
    assert 0.7 * most < found.basis.count_contested <= most
    assert max(np.linalg.norm(placed(found)[party] - xy) for party, xy in points(db, "2024-Q1").items()) < 0.35


def test_anchors_set_the_axis(db):
    found = compass(db, SETTINGS, "2024-Q1", left=["h,g"], right=["A"])
    assert {found.positions[0].party, found.positions[1].party} == {"G", "H"}
    assert found.positions[-1].party == "A"
    assert "x runs from H, G to A" in found.remarks[0]


def test_members_stand_with_their_party_in_any_period(db):
    for window in ("2024-Q2", "een"):
        found = compass(db, SETTINGS, window, members=True)
        [smit] = [member for member in found.members if member.mp_id == "Smit"]
        assert [smit.x, smit.y] == pytest.approx(placed(found)["C"], abs=1e-6)


@pytest.mark.parametrize(
    ("window", "arguments", "message"),
    [
        ("2024-Q3", {}, "skipped, as no votes were cast"),
        ("2019", {}, "runs from 2024-Q1 to 2024-Q4"),
        ("2024-03", {}, "no votes in 2024-03"),
        ("2024-01-01", {"kind": "bill"}, "were contested, and 20 are needed"),
        ("2024", {"kind": "speech"}, "not a kind of vote"),
        ("2024", {"left": ["A"]}, "both ends"),
        ("2024", {"left": ["A"], "right": ["B", "A"]}, "A cannot anchor both ends"),
    ],
)
def test_what_cannot_be_drawn_gets_a_message(db, window, arguments, message):
    with pytest.raises(ParliamentError, match=message):
        compass(db, SETTINGS, window, **arguments)


def test_a_compass_on_listed_votes_is_of_their_own_period(db):
    listed = compass(db, SETTINGS, ids=[f"2024-Q1-{number:04}" for number in range(0, 200, 2)])
    assert listed.positions == compass(db, SETTINGS, "2024", topic="mest").positions
    assert listed.basis.count_votes == 100
    with pytest.raises(ParliamentError, match=r"\(1 vote\).*too thin"):
        compass(db, SETTINGS, ids="2024-Q1-0002")


@pytest.mark.parametrize("who", [{"party": "C"}, {"member": "Smit"}])
def test_a_track_in_a_period_has_the_stored_steps(db, who):
    _, step = selected_trajectory(db, SETTINGS, window="2024-Q2..", **who).waypoints
    stored = trajectory(db, "C").waypoints[-1]
    assert (step.window_id, step.from_window_id, step.step.is_real) == ("2024-Q4", "2024-Q2", True)
    assert step.step.distance == pytest.approx(stored.step.distance, abs=1e-5)


def test_a_track_on_other_selections_goes_by_year(db):
    found = selected_trajectory(db, SETTINGS, "C", topic="mest")
    [waypoint] = found.waypoints
    assert [waypoint.x, waypoint.y] == pytest.approx(placed(compass(db, SETTINGS, "2024", topic="mest"))["C"])
    assert "Votes in each period: 2024 (100)." in found.remarks


def test_an_empty_warehouse_gets_a_message():
    with pytest.raises(ParliamentError, match="No quarter has a compass yet"):
        compass(warehouse(), SETTINGS, "2024")


def test_the_axes_of_a_quarter_agree_with_the_tables(db):
    report = axes(db, SETTINGS, "2024-Q2")
    found = [(axis.axis, vote.supported_by, vote.vote.motion_id) for axis in report.axes for vote in axis.votes]
    assert found == rows(db, "select axis, supported_by, motion_id from axis_motions where window_id = '2024-Q2'")
    stored = rows(db, "select correlation from axis_coalition where window_id = '2024-Q2' order by axis")
    assert [axis.coalition_correlation for axis in report.axes] == pytest.approx([r for (r,) in stored])
    assert report.axes[1].coalition_correlation < -0.6  # the cabinet was planted at the lower end
    assert axes(db, SETTINGS, "2024-Q1").axes[0].coalition_correlation is None


def test_a_trajectory_runs_through_a_merger_and_back_from_a_split(db):
    def path(party):
        return [(point.window_id[-2:], point.party, point.from_party) for point in trajectory(db, party).waypoints]

    assert path("A") == [("Q1", "A", None), ("Q2", "A", "A"), ("Q4", "M", "A"), ("Q4", "M", "B")]
    assert {party for _, party, _ in path("M")} == {"A", "B", "M"}
    assert path("S") == [("Q1", "H", None), ("Q2", "H", "H"), ("Q4", "S", "H")]
    assert {party for _, party, _ in path("H")} == {"H"}


def test_a_member_is_found_by_name_and_followed(db):
    assert [(point.party, point.link) for point in member_trajectory(db, "ozil").waypoints] == [
        ("A", None),
        ("A", "same"),
        ("M", "merger"),
    ]
    assert member_trajectory(db, "lid smit").name == "Lid Smit"
    with pytest.raises(ParliamentError, match="fits 2 members"):
        member_trajectory(db, "smit")
    with pytest.raises(ParliamentError, match="No member"):
        member_trajectory(db, "%")


def test_a_real_move_comes_with_the_votes_behind_it(db):
    [move] = moves(db, SETTINGS, "2024-Q2", "2024-Q4", party="C").moves
    [(dx, threshold, motion_ids)] = rows(
        db, "select dx, threshold, motion_ids from party_moves where party = 'C' and is_real"
    )
    assert (move.step.dx, move.step.threshold) == pytest.approx((dx, threshold))
    assert [vote.vote.motion_id for vote in move.votes] == motion_ids
    assert len(motion_ids) == 10
    query = "select vote from party_votes where motion_id = $1 and party in ('G', 'M') order by party"
    for choice, _, vote in move.votes:  # it now votes with the right, against the left
        [(right,), (left,)] = rows(db, query, vote.motion_id)
        assert right in (choice, "afwezig")
        assert left != choice
    assert moves(db, SETTINGS, "2024-Q2", "2024-Q4", member="Smit").moves[0].step.dx == pytest.approx(dx, abs=1e-6)


def test_a_move_within_the_noise_is_not_real_and_cites_nothing(db):
    [move] = moves(db, SETTINGS, "2024-Q1", "2024-Q2", party="C").moves
    assert (move.step.is_real, move.votes) == (False, [])


def test_all_moves_between_two_periods_follow_the_lineage(db):
    found = moves(db, SETTINGS, "2024-Q1..2024-Q2", "2024-Q4").moves
    assert found[0].name == "C"
    assert {move.name: move.from_parties for move in found if move.name in "MS"} == {"M": ["A", "B"], "S": ["H"]}
    with pytest.raises(ParliamentError, match="S has no position in 2024-Q2"):
        moves(db, SETTINGS, "2024-Q1", "2024-Q2", party="S")


def test_every_built_quarter_has_a_row_of_fit(db):
    found = window_fit(db)
    assert [row.status for row in found] == ["fitted", "fitted", "skipped", "fitted"]
    assert 0.7 < found[0].held_out_correct < found[0].correct
    assert found[0].held_out_choices == pytest.approx(found[0].count_choices / 10, rel=0.25)
