from datetime import date

import pytest

from parliament_assets.errors import ParliamentError
from parliament_assets.queries.agreement import agreement, party_disagreements
from parliament_assets.queries.cohesion import cohesion, rebels
from parliament_assets.queries.members import find_member
from parliament_assets.queries.motions import read_motions
from parliament_assets.queries.names import remark_on_names
from parliament_assets.queries.shares import MIN_VOTES
from parliament_assets.queries.success import mp_success, party_success
from parliament_assets.queries.topics import topic_support
from parliament_assets_tests.support.ballots import ballot, modelled
from parliament_assets_tests.support.warehouse import rows


def filed(motion_id, party, day, name, sign):
    submitters = [{"mp_id": "p", "name": name, "party": party, "is_first": True}]
    votes = f"{party}.p+ {party}.q+ {party}.r- B.b{sign}"
    return ballot(motion_id, votes, day, kind="motion", is_adopted=True, submitters=submitters)


@pytest.fixture(scope="module")
def db():
    links = [("merger", "Half", "Oud", 1), ("rename", "Oud", "Tussen", 3), ("rename", "Tussen", "Nieuw", 4)]
    return modelled(
        ballot("0", "Half+ B+", "2023-12-05"),
        filed("1", "Oud", "2024-01-16", "P. Smit", "+"),
        filed("2", "Nieuw", "2024-04-02", "P. (Pia) Smit", "-"),
        party_lineage=[
            {"kind": kind, "predecessor": old, "successor": new, "date": date(2024, month, 1)}
            for kind, old, new, month in links
        ],
        cabinet_parties=[{"cabinet": "Een", "party": "Oud", "first_day": date(2024, 1, 1)}],
        mp_metadata=[{"mp_id": "p", "mp_name": "Pia Smit", "party": "Oud", "source": "seats"}],
        mp_positions=[{"window_id": "2024-Q1", "mp_id": "p", "mp_name": "Pia Smit"}],
        topics=[{"topic_id": 1, "name": "zorg", "words": ["zorg"]}],
        motion_topics=[{"motion_id": motion_id, "topic_id": 1} for motion_id in "12"],
    )


@pytest.mark.parametrize("name", ["Oud", "Nieuw"])
@pytest.mark.parametrize("window", [None, "2024"])
def test_a_renamed_party_is_one_party_in_every_count(db, name, window):
    assert agreement(db, name, "B", window=window) == [("Nieuw", "B", 1, 2, 0.5)]
    assert [vote.motion_id for vote in party_disagreements(db, "B", name, window=window)] == ["2"]
    assert [row[:3] for row in cohesion(db, window=window)] == [("Nieuw", 2, 2)]
    assert [row[1:3] for row in rebels(db, party=name, window=window)] == [("Nieuw", 2)]
    assert [row[:2] for row in party_success(db, party=name, window=window)] == [("Nieuw", 2)]
    assert [row[:3] for row in mp_success(db, party=name, window=window)] == [("Pia Smit", "Nieuw", 2)]
    assert [row[2:5] for row in topic_support(db, party=name, window=window)] == [("Nieuw", 2, 2)]


def test_it_goes_by_its_name_of_the_period_and_governs_on(db):
    assert agreement(db, "Nieuw", window="2024-Q1") == [("Oud", "B", 1, 1, 1)]
    assert rows(db, "select party from coalition_membership where count_governing > 0") == [("Oud",), ("Nieuw",)]
    with pytest.raises(ParliamentError, match="Both parties are Nieuw"):
        agreement(db, "Oud", "Nieuw")


def test_a_merger_is_another_party(db):
    assert agreement(db, "Half") == [("Half", "B", 1, 1, 1)]
    assert "Not counted for Nieuw: the votes of Half from 2023-12-05" in remark_on_names(db, "Nieuw", None)


def test_a_member_has_one_name_and_is_found_by_each_spelling(db):
    assert [motion.submitter for motion in read_motions(db, ["1", "2"])] == ["Pia Smit"] * 2
    assert {find_member(db, text) for text in ("p", "P. Smit", "p. (pia) smit", "Smit")} == {("p", "Pia Smit")}


def test_a_submitter_without_a_seat_gets_their_fullest_name():
    db = modelled(filed("1", "A", "2024-01-16", "P. Smit", "+"), filed("2", "A", "2024-01-17", "P. (Pia) Smit", "+"))
    assert rows(db, "select distinct mp_name from motion_submitters") == [("P. (Pia) Smit",)]


def test_a_share_of_a_few_votes_comes_last():
    votes = [ballot(str(n), f"A+ Far- Near{'+-'[n == 0]} {'Brief+' * (n > 0)}") for n in range(MIN_VOTES)]
    assert [row.other_party for row in agreement(modelled(*votes), "A")] == ["Near", "Far", "Brief"]
