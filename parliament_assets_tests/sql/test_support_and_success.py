from parliament_assets_tests.support.ballots import ballot, modelled
from parliament_assets_tests.support.warehouse import rows


def test_absence_is_no_lack_of_support_and_no_topic_has_none():
    topics = [{"motion_id": motion_id, "topic_id": 1 if motion_id < "3" else None} for motion_id in "123"]
    db = modelled(ballot("1", "A+ B+"), ballot("2", "A- B0"), ballot("3", "A+ B+"), motion_topics=topics)
    assert rows(db, "from topic_support") == [(1, "A", 2, 1, 0.5), (1, "B", 1, 1, 1)]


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
