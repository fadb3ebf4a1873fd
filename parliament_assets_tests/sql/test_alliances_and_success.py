from parliament_assets_tests.support.ballots import ballot, modelled
from parliament_assets_tests.support.warehouse import rows


def prediction(motion_id, mispredicted, count_minority):
    return {"motion_id": motion_id, "window_id": "2024-Q1", "count_parties": 6, "surprise": 0.6} | {
        "mispredicted": list(mispredicted),
        "count_minority": count_minority,
    }


def horseshoe():
    """A to F stand from left to right."""
    return modelled(
        ballot("ends", "A+ B- C- D- E- F+"),
        ballot("left", "A+ B+ C- D- E- F-"),
        ballot("stray", "A+ B+ C- D- E- F+"),
        ballot("slip", "A+ B- C- D- E- F+!"),
        ballot("all", "A+ B+ C+ D+ E+ F0"),
        motion_positions=[
            prediction("ends", "FA", 2),
            prediction("left", "", 2),
            prediction("stray", "F", 3),
            prediction("slip", "AF", 2),
        ],
        party_positions=[{"window_id": "2024-Q1", "party": p, "x": x, "y": 0} for x, p in enumerate("ABCDEF")],
        motion_topics=[
            {"motion_id": motion_id, "topic_id": topic_id}
            for motion_id, topic_id in {"ends": 1, "left": 1, "all": 1, "stray": 2}.items()
        ],
    )


def test_only_a_split_that_the_compass_misses_is_unusual():
    query = "select motion_id, mispredicted, allies, allies_vote, parties_against from unusual_alliances"
    assert rows(horseshoe(), query) == [("ends", ["A", "F"], ["A", "F"], "voor", list("BCDE"))]


def test_allies_are_counted_against_the_votes_that_both_cast():
    assert rows(horseshoe(), "from alliance_pairs") == [("A", "F", 1, 4, 0.25, 5)]


def test_topics_are_counted_against_their_contested_votes():
    assert rows(horseshoe(), "from alliance_topics") == [(1, 2, 1, 0.5), (2, 1, 0, 0)]


def test_absence_is_no_lack_of_support():
    assert rows(horseshoe(), "from topic_support where topic_id = 1 and party in ('B', 'F')") == [
        (1, "B", 3, 2, 2 / 3),
        (1, "F", 2, 1, 0.5),
    ]


def submitted(motion_id, names, is_adopted, day="2024-01-16", **columns):
    submitters = [
        {"mp_id": name, "name": name, "party": name[0].upper(), "is_first": not place}
        for place, name in enumerate(names.split())
    ]
    return ballot(motion_id, "A+", day, kind="motion", is_adopted=is_adopted, submitters=submitters or None) | columns


def test_success_counts_a_motion_once_per_party_and_member():
    db = modelled(
        submitted("1", "ada abe bo", True),
        submitted("2", "ada", False),
        submitted("undecided", "ada", None),
        submitted("amendment", "ada", True, kind="amendment"),
        submitted("anonymous", "", True),
    )
    assert rows(db, "select * exclude (window_id) from party_success") == [
        ("A", 2, 1, 0.5, 2, 1),
        ("B", 0, 0, None, 1, 1),
    ]
    assert rows(db, "select mp_name, count_submitted, success, count_signed from mp_success") == [
        ("abe", 0, None, 1),
        ("ada", 2, 0.5, 2),
        ("bo", 0, None, 1),
    ]


def test_a_motion_that_is_voted_on_again_counts_by_its_last_vote():
    db = modelled(submitted("1", "ada", False, case_id="z"), submitted("2", "ada", True, "2024-04-02", case_id="z"))
    assert rows(db, "select window_id, count_submitted, count_adopted from party_success") == [("2024-Q2", 1, 1)]
