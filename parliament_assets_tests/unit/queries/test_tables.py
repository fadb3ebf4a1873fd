from datetime import date

import pytest

from parliament_assets.errors import ParliamentError
from parliament_assets.queries import agreement, cohesion, controversy, topics
from parliament_assets.queries.parties import find_party
from parliament_assets_tests.support.ballots import ballot, modelled


@pytest.fixture(scope="module")
def db():
    return modelled(
        ballot("1", "SP+70 VVD+70 Gündoğan-10", "2024-01-16"),
        ballot("2", "SP+70 VVD-70!", "2024-02-06"),
        ballot("3", "SP.p- SP.q- SP.r+ VVD.v+ VVD.w+", "2024-04-02"),
        ballot("4", "SP.p+ SP.q+ SP.r+ VVD.v+", "2024-04-09"),
        ballot("5", "SP.p+ SP.q+ SP.r+ VVD.v+", "2025-01-14"),
        parties=[{"party": "SP", "name": "Socialistische Partij"}, {"party": "LPF", "name": "Lijst Pim Fortuyn"}],
        topics=[
            {"topic_id": 1, "name": "zorg, mest", "words": ["zorg", "mest"]},
            {"topic_id": 2, "name": "mest, stikstofdepositie", "words": ["mest", "stikstofdepositie"]},
        ],
        motion_topics=[{"motion_id": motion_id, "topic_id": 1 + (motion_id > "1")} for motion_id in "1234"]
        + [{"motion_id": "5", "topic_id": None}],
        topic_subjects=[{"topic_id": 7, "name": "visserij"}],
    )


@pytest.mark.parametrize(
    ("window", "alike", "votes"), [(None, 3, 5), ("2024", 2, 4), ("2024-02-06..2024-04-02", 0, 2), ("2024-01", 1, 1)]
)
def test_a_period_counts_its_own_days(db, window, alike, votes):
    assert agreement.agreement(db, "VVD", "SP", window=window) == [("VVD", "SP", alike, votes, alike / votes)]
    assert len(agreement.party_disagreements(db, "VVD", "SP", window=window)) == votes - alike


def test_each_pair_is_listed_once(db):
    assert [row[:2] for row in agreement.agreement(db)] == [("SP", "VVD"), ("Gündoğan", "SP"), ("Gündoğan", "VVD")]


def test_disagreements_say_who_voted_how(db):
    first, second = agreement.party_disagreements(db, "SP", "VVD")
    assert (first.date, first.party_for, first.is_mistake) == (date(2024, 2, 6), "SP", True)
    assert (second.party_for, second.party_against, second.is_mistake) == ("VVD", "SP", False)


def test_cohesion_and_rebels_add_up_over_quarters(db):
    assert cohesion.cohesion(db)[0] == ("SP", 3, 1, pytest.approx((1 / 3 + 2) / 3))
    assert cohesion.rebels(db) == [("SP.r", "SP", 1, 0, 3, 1 / 3, "r", 1, 0)]
    assert [vote.motion_id for vote in cohesion.rebellions(db, party="SP")] == ["3"]
    assert cohesion.rebels(db, window="2025") == cohesion.rebels(db, party="vvd") == []


def test_the_closest_votes_come_first(db):
    assert [vote.motion_id for vote in controversy.controversy(db, limit=3)] == ["2", "3", "1"]


def test_topics_follow_the_period(db):
    assert [(topic.topic_id, topic.count_motions) for topic in topics.topics(db, window="2024-Q2")] == [(2, 2)]
    assert [row[2:] for row in topics.topic_support(db, 2, window="2024-Q2")] == [("VVD", 2, 2, 1), ("SP", 1, 2, 0.5)]
    assert topics.count_without_topic(db) == (1, 5)


@pytest.mark.parametrize(("text", "topic_id"), [("1", 1), ("Zorg, mest", 1), ("mest", 2), ("stikstof", 2)])
def test_a_topic_is_found_by_number_name_or_word(db, text, topic_id):
    assert topics.find_topic(db, text) == topic_id


@pytest.mark.parametrize(
    ("text", "party"), [("vvd", "VVD"), (" socialistische partij", "SP"), ("S.P.", "SP"), ("gundogan", "Gündoğan")]
)
def test_a_party_is_found_however_it_is_written(db, text, party):
    assert find_party(db, text) == party


@pytest.mark.parametrize(
    ("find", "text", "message"),
    [
        (find_party, "VDD", "Did you mean VVD"),
        (find_party, "lpf", "LPF cast no vote"),
        (lambda db, window: cohesion.cohesion(db, window=window), "2019", "holds votes from 2024-01-16 to 2025-01-14"),
        (lambda db, party: agreement.agreement(db, "SP", party), "sp", "two different"),
        (topics.find_topic, "3", "No topic has"),
        (topics.find_topic, "7", r"Topic 7 \(visserij\) was not found again"),
    ],
)
def test_what_is_not_there_gets_a_message(db, find, text, message):
    with pytest.raises(ParliamentError, match=message):
        find(db, text)
