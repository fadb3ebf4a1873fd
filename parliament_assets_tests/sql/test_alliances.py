import json
from contextlib import nullcontext
from datetime import date

import pytest
from typer.testing import CliRunner

from parliament_assets.cli import alliances as command
from parliament_assets.queries.alliances import alliance_pairs, alliance_topics, alliance_votes, alliances
from parliament_assets_tests.support.ballots import ballot, modelled
from parliament_assets_tests.support.warehouse import rows

# From left to right. A and B are the left flank, F and G the right one; G is later called Z. C, D and F govern.
PLACES = {"A": 0, "B": 1, "C": 4, "D": 5, "E": 6, "F": 9, "G": 10, "Z": 10}
ENDS, SPLIT = "A+ B- C-9 D-9 E- F- G+", "A+ B+ C+2 D-9 E- F- G-"


def chamber(*ballots, **given):
    return modelled(
        *ballots,
        party_positions=[{"window_id": "2024-Q1", "party": party, "x": x, "y": 0} for party, x in PLACES.items()],
        cabinet_parties=[{"cabinet": "Een", "party": party, "first_day": date(2024, 1, 1)} for party in "CDF"],
        party_lineage=[{"date": date(2024, 1, 4), "kind": "rename", "predecessor": "G", "successor": "Z"}],
        **given,
    )


def daily(name, votes, days):
    return [ballot(f"{name}{day}", votes.replace("G", "Z" if day > 3 else "G"), f"2024-01-0{day}") for day in days]


@pytest.fixture(scope="module")
def db():
    topics = [{"motion_id": f"ends{day}", "topic_id": 1} for day in (1, 2, 3)]
    return chamber(
        *daily("ends", ENDS, range(1, 6)),
        *daily("split", SPLIT, range(1, 6)),
        *daily("narrow", "A+9 B+ C+ D-9 E- F- G-", [6]),
        *daily("without", "A0 B+ C+ D0 E+ F+ G+", [7]),
        motion_topics=topics,
        motion_positions=[{"motion_id": row["motion_id"]} for row in topics],
        topics=[{"topic_id": 1, "name": "zorg"}],
    )


@pytest.mark.parametrize(
    ("votes", "expected"),
    [
        (ENDS, [("flanks", ["A", "G"], ["C", "D", "E"], "voor")]),
        (SPLIT, [("coalition", ["C"], ["D", "F"], "voor")]),
        ("A+ B+ C- D- E- F- G-", []),  # one flank
        ("A+ B+ C- D- E- F- G+", []),  # a whole bloc and a stray
        ("A+ B- C- D- E- F- G+!", []),
        ("A+ B+ C+! D- E- F- G-", []),
        ("A+ B- C0 D0 E0 F- G+ H- I-", []),  # no middle to stand against
        ("A+ B- C- D- E+9 F- G+ H- I-", []),  # most of the middle agrees
    ],
)
def test_which_votes_show_an_alliance(votes, expected):
    assert rows(chamber(ballot("1", votes)), "select kind, parties, opponents, vote from alliance_votes") == expected


def test_an_alliance_has_its_count_topics_and_clearest_votes_through_a_rename(db):
    ends, split = alliances(db)
    assert ends[:7] == ("flanks", ["A", "Z"], [], None, 5, 11, 5)
    assert ends.topics == [(1, "zorg", 3)]
    assert ends.clearest[0].motion_id == "ends3"
    assert split[:7] == ("coalition", ["C"], ["D", "F"], "Een", 6, 11, 6)
    assert split.clearest[0].motion_id == "narrow6"


def test_an_alliance_has_examples_before_the_topics_are_built(db):
    db.execute("begin; delete from alliance_examples")
    found = alliances(db)
    db.rollback()
    assert [len(one.clearest) for one in found] == [3, 3]
    assert found[1].clearest[0].motion_id == "narrow6"


def test_a_set_that_does_not_recur_is_no_alliance(db):
    assert [one.kind for one in alliances(db, window="2024-01-02..")] == ["coalition"]
    assert alliances(chamber(*(ballot(str(number), ENDS) for number in range(9)))) == []


def test_a_party_gets_the_alliances_that_it_is_in_told_from_its_side(db):
    assert [one.parties for one in alliances(db, party="G")] == [["A", "Z"]]
    assert alliances(db, party="E") == alliance_votes(db, party="E") == []
    [split] = alliances(db, party="F")
    assert (split.parties, split.opponents, {vote.vote for vote in split.clearest}) == (["D", "F"], ["C"], {"tegen"})
    assert {(*vote.parties, vote.vote) for vote in alliance_votes(db, party="D")} == {("D", "F", "tegen")}


def test_pairs_and_topics_count_the_flanks(db):
    assert alliance_pairs(db) == [("A", "Z", 5, 11, 5 / 11, 10)]
    assert alliance_topics(db) == [(1, "zorg", 3, 3, 1, 0)]


def test_the_command_words_them(db, monkeypatch):
    monkeypatch.setattr(command, "open_warehouse", lambda *_: nullcontext((db, None)))
    shown = CliRunner().invoke(command.commands, "", catch_exceptions=False).stdout
    assert "A and Z against all other parties\n  5 of the 11 votes that they cast, on 5 days" in shown
    assert "C against D and F (cabinet Een)" in shown
    [row] = json.loads(CliRunner().invoke(command.commands, "--limit 1 --format json").stdout)
    assert (row["topics"][0]["name"], row["clearest"][0]["date"]) == ("zorg", "2024-01-03")
