"""What the commands add to their rows, so that a reader is not misled."""

import json
from contextlib import nullcontext
from datetime import date

import pytest
from typer.testing import CliRunner

from parliament_assets.cli import motions, tables
from parliament_assets.errors import ParliamentError
from parliament_assets.queries.agreement import agreement
from parliament_assets.queries.controversy import controversy
from parliament_assets.queries.motions import find_motion
from parliament_assets.queries.search import search
from parliament_assets.queries.topics import find_topic
from parliament_assets.settings import Settings
from parliament_assets_tests.support.ballots import ballot, modelled


@pytest.fixture(scope="module")
def db():
    return modelled(
        ballot("1", "Oud+78 VVD-72", outcome="verworpen", is_adopted=False, title="Motie over migratie"),
        ballot("2", "Oud+72 VVD-72", "2025-01-14", outcome="aangenomen", is_adopted=True),
        ballot("3", "Nieuw+75 VVD-75", "2025-06-10", outcome="gestaakt"),
        ballot("4", "Nieuw+75 VVD-75", "2025-06-17", outcome="verworpen", is_adopted=False),
        ballot("5", "Nieuw+80 VVD-70", "2025-06-17", outcome="aangehouden"),
        party_lineage=[{"date": date(2025, 6, 9), "kind": "rename", "predecessor": "Oud", "successor": "Nieuw"}],
        topics=[
            {"topic_id": 1, "name": "asiel", "words": ["asiel"]},
            {"topic_id": 2, "name": "werk", "words": ["werk", "arbeidsmigratie"]},
            {"topic_id": 3, "name": "Gaza", "words": ["Gaza", "Israël"]},
        ],
        motion_topics=[{"motion_id": str(number), "topic_id": number} for number in (1, 2, 3)],
    )


@pytest.fixture
def run(db, monkeypatch):
    def run(command, module=tables, db=db):
        monkeypatch.setattr(module, "open_warehouse", lambda *_: nullcontext((db, Settings())))
        return CliRunner().invoke(module.commands, command, catch_exceptions=False)

    return run


def test_a_party_that_did_not_vote_in_the_period_is_said_to(run):
    db = modelled(ballot("1", "SP+80 VVD-70"), ballot("2", "SP+80 NSC-70", "2025-01-14"))
    for command in ("controversy --for NSC --window 2024", "agreement NSC --window 2024"):
        assert "NSC cast no vote in this period. Its votes run from 2025-01-14" in run(command, db=db).stderr
    assert "no vote in this period" not in run("agreement NSC --window 2025", db=db).stderr
    assert "The list is cut at 1" in run("agreement --limit 1", db=db).stderr


def test_an_outcome_that_contradicts_its_tally_is_marked(run):
    shown = run("controversy")
    outcomes = [line.split()[4] for line in shown.stdout.splitlines()[3:]]
    assert outcomes == ["adopted*", "tied", "rejected", "rejected*", "held"]
    assert "contradicts the tally" in shown.stderr
    rows = json.loads(run("controversy --format json").stdout)
    assert [row["outcome"] for row in rows if row["contradicts_tally"]] == ["aangenomen", "verworpen"]
    assert "rejected* 78-72" in run("search migratie", motions).stdout


@pytest.mark.parametrize(("command", "module"), [("controversy", tables), ("search motie", motions)])
def test_a_declared_count_is_shown_with_the_tally_that_differs(run, command, module):
    short = ballot("1", "SP+71 VVD-69", outcome="aangenomen", is_adopted=True, declared_for=72, declared_against=71)
    shown = " ".join(run(command, module, db := modelled(short)).output.split())
    assert "adopted† 72-71" in shown or "72 71 adopted†" in shown
    assert "† On Z1 the Kamer declared 72-71; the recorded votes add up to 71-69." in shown
    [row] = json.loads(run(f"{command} --format json", module, db).stdout)
    assert (row["seats_for"], row["count_for"], row["differs_from_declared"]) == (71, 72, True)


@pytest.mark.parametrize(("outcome", "motion_id"), [("tied", "3"), ("undecided", "5")])
def test_a_tie_is_an_outcome_of_its_own(db, outcome, motion_id):
    assert [hit.motion.motion_id for hit in search(db, Settings(), "motie", outcome=outcome)] == [motion_id]


@pytest.mark.parametrize(
    ("command", "remark"),
    [
        ("agreement Nieuw VVD --window 2024", "Nieuw is counted under all its names: as Oud from 2024-01-16 to"),
        ("success --party Oud", "to 2025-01-14 and as Nieuw from 2025-06-10 to 2025-06-17."),
        ("agreement", "fewer than 20 votes says little"),
    ],
)
def test_other_names_and_few_votes_are_pointed_out(run, command, remark):
    assert remark in " ".join(run(command).stderr.split())


def test_a_name_outside_the_period_needs_no_remark(run):
    assert "names" not in run("agreement Oud VVD --window 2024").stderr


def test_only_a_table_cuts_the_disagreements_short(run, monkeypatch):
    monkeypatch.setattr(tables, "TABLE_ROWS", 2)
    command = "agreement Oud VVD --disagreements --window 2025-06.."
    assert run(command).stdout.count("Motie") == 2
    assert "the first 2 of 3; --limit 0 lists all" in run(command).stderr
    assert run(f"{command} --limit 0").stdout.count("Motie") == 3
    assert len(json.loads(run(f"{command} --format json").stdout)) == 3


def test_a_topic_needs_no_accents_and_near_ones_are_suggested(db):
    assert find_topic(db, "israel") == 3
    with pytest.raises(ParliamentError, match=r"Near it: 1 \(asiel\); 2 \(werk\)\."):
        find_topic(db, "migratie")


def test_a_year_may_be_a_number(db):
    assert agreement(db, window=2024) == [("Oud", "VVD", 0, 1, 0)]


@pytest.mark.parametrize("limit", [-1, 2.5, "3"])
def test_a_bad_limit_gets_a_message(db, limit):
    with pytest.raises(ParliamentError, match="limit must be"):
        controversy(db, limit=limit)


def test_the_example_of_a_motion_exists(db):
    with pytest.raises(ParliamentError, match="like Z5;"):
        find_motion(db, "2025Z17510")
