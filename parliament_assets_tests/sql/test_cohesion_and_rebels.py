from datetime import date

from parliament_assets.queries.cohesion import count_mistakes, rebels
from parliament_assets_tests.support.ballots import ballot, modelled
from parliament_assets_tests.support.warehouse import rows

SEATS = [{"mp_id": name, "mp_name": name, "party": "A", "entry_date": date(2020, 1, 1)} for name in "pqrs"]
COHESION = "select party, count_votes, count_split, rice from party_cohesion"
REBELS = "select mp_id, count_votes, count_rebellions, count_mistakes, motion_ids from mp_rebels"


def test_votes_taken_from_the_party_are_no_evidence():
    db = modelled(ballot("1", "A+4"), mp_metadata=SEATS)
    assert rows(db, "select count(*) from mp_votes") == [(4,)]
    assert rows(db, COHESION) == rows(db, REBELS) == []


def test_rice_is_the_mean_over_roll_calls():
    db = modelled(
        ballot("1", "A.p+ A.q+ A.r+ A.s- B.z+"),
        ballot("2", "A.p- A.q- A.r- A.s0 B.z+"),
        ballot("3", "A.p+ A.q+ A.r- A.s-"),
        ballot("4", "A.p+ A.q0"),
    )
    assert rows(db, COHESION) == [("A", 3, 2, 0.5)]


def test_a_rebel_needs_a_line_to_leave():
    db = modelled(ballot("1", "A.p+ A.q+ A.r- B.z+"), ballot("2", "A.p+ A.q- B.z-"))
    assert rows(db, REBELS) == [("p", 1, 0, 0, []), ("q", 1, 0, 0, []), ("r", 1, 1, 0, ["1"])]


def test_dissenters_in_a_show_of_hands_rebel_but_say_nothing_of_cohesion():
    db = modelled(ballot("1", "A-2 A.p+ A.q+"), mp_metadata=SEATS)
    assert rows(db, REBELS) == [("p", 1, 1, 0, ["1"]), ("q", 1, 1, 0, ["1"])]
    assert rows(db, COHESION) == []


def test_a_declared_mistake_is_neither_rebellion_nor_a_split():
    db = modelled(ballot("1", "A.p+ A.q+ A.r-!"))
    assert rows(db, f"{REBELS} where mp_id = 'r'") == [("r", 1, 0, 1, [])]
    assert rows(db, COHESION) == [("A", 1, 0, 1)]


def test_a_days_rebellions_are_in_the_order_of_the_votes():
    db = modelled(*(ballot(motion_id, "A.p+ A.q+ A.r-") for motion_id in "bca"))
    assert rows(db, "select motion_ids from mp_rebels where mp_id = 'r'") == [(["b", "c", "a"],)]


def test_whoever_voted_as_the_mistaken_party_meant_is_no_rebel():
    db = modelled(ballot("1", "A-3! A.p+"), ballot("2", "A.p+ A.q-! A.r-! A.s-!"))
    assert rows(db, REBELS) == []


def test_rebels_are_ranked_by_days_and_not_on_the_presidiums_own_business():
    letter = {"kind": "other", "title": "Brief van het Presidium"}
    db = modelled(
        *(ballot(f"chair{day}", "A.p- A.q+ A.r+ A.s+", f"2024-01-0{day}", **letter) for day in range(1, 5)),
        *(ballot(f"dispute{number}", "A.p+ A.q- A.r+ A.s+") for number in range(3)),
        *(ballot(f"again{day}", "A.p+ A.q+ A.r- A.s+", f"2024-0{day}-01") for day in (3, 4)),
        ballot("slip", "A.p+ A.q+ A.r+ A.s-!"),
    )
    found = [(rebel.mp_id, rebel.count_rebellions, rebel.count_on_presidium) for rebel in rebels(db)]
    assert found == [("r", 2, 0), ("q", 3, 0), ("p", 4, 4)]
    assert (count_mistakes(db), count_mistakes(db, window="2024-Q2")) == (1, 0)
