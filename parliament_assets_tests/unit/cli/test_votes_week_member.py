import csv
import json
from contextlib import nullcontext

import pytest
import typer
from typer.testing import CliRunner

from parliament_assets.cli import app, member, tables, votes, week
from parliament_assets.cli.group import JOBS
from parliament_assets.errors import ParliamentError
from parliament_assets.settings import Settings
from parliament_assets_tests.support.small_chamber import small_chamber


@pytest.fixture(scope="module")
def db():
    return small_chamber()


@pytest.fixture
def run(db, monkeypatch):
    for module in (votes, week, member, tables):
        monkeypatch.setattr(module, "open_warehouse", lambda *_: nullcontext((db, Settings())))
    return lambda command: CliRunner().invoke(app, command, catch_exceptions=False)


def rows(shown):
    return list(csv.DictReader(shown.stdout.splitlines()))


def prose(shown):
    return " ".join(shown.stdout.split())


def test_votes_have_a_column_per_party_from_left_to_right(run):
    found = {row["motion_id"]: row for row in rows(run("votes --format csv"))}
    assert list(found["1"].items())[-4:] == [("SP", "voor"), ("Nieuw", "voor"), ("VVD", "tegen"), ("Solo", "")]
    assert (found["3"]["mistakes"], found["7"]["divided"]) == ("Nieuw", "SP")
    assert (found["5"]["count_for"], found["5"]["seats_for"]) == ("91", "90")


def test_a_table_of_votes_marks_mistakes_and_differing_counts(run):
    shown = run("votes --limit 5")
    assert "Selected: all 7 votes. 4 adopted, 2 rejected, 1 tied or undecided; 1 unanimous." in prose(shown)
    assert "tied 75-75 + +! - ." in prose(shown)
    assert "rejected 2-4 +~ - - ." in prose(shown)
    assert "adopted† 91-60" in prose(shown)
    assert "add up to 90-60" in shown.stderr
    assert "5 of 7" in shown.stderr


def test_winning_coalitions_follow_the_outcome_and_a_rename(run):
    found = rows(run("votes --coalitions --format csv"))
    assert [(row["parties"], row["count_adopted"], row["count_rejected"]) for row in found] == [
        ("Nieuw, SP", "2", "0"),
        ("VVD, Nieuw", "0", "2"),
        ("VVD, Nieuw, Solo", "1", "0"),
    ]
    assert (found[0]["max_seats"], found[0]["count_contested"]) == ("90", "5")


def test_the_list_of_votes_can_select_them_again(run, tmp_path):
    for format in ("csv", "json"):
        (file := tmp_path / f"list.{format}").write_text(run(f"votes --outcome tied --format {format}").stdout)
        assert [row["motion_id"] for row in rows(run(["votes", "--ids", str(file), "--format", "csv"]))] == ["3"]


@pytest.mark.parametrize("command", ["votes", "agreement", "controversy", "success", "rebels", "member an"])
@pytest.mark.parametrize("format", ["table", "json"])
def test_every_output_says_what_was_selected(run, command, format):
    shown = run(f"{command} --kind bill --kind amendment --format {format}")
    assert "kind bill or amendment (2 votes)" in (shown.stdout if format == "table" else shown.stderr)


@pytest.mark.parametrize("command", ["votes --limit 1 --limit=2", "success --party SP --party VVD"])
def test_a_second_value_is_never_dropped(run, command):
    shown = run(command)
    assert shown.exit_code == 2
    assert "takes one value, and was given 2 times" in shown.stderr


def test_help_lists_each_command_under_one_job_and_zero_is_no_limit():
    commands = typer.main.get_command(app).commands
    assert sorted(name for names in JOBS.values() for name in names) == sorted(commands)
    limits = [option for command in commands.values() for option in command.params if option.name == "limit"]
    assert {option.min for option in limits} == {0}


def test_the_week_is_the_latest_by_default(run):
    found = [(row["week"], row["part"], row["motion_id"]) for row in rows(run("week --format csv"))]
    parts = [("closest", "7"), ("closest", "5"), ("closest", "6"), ("coalition_split", "5"), ("reversal", "6")]
    assert found == [("2025-W24", *part) for part in [*parts, ("dissent", "7")]]
    text = prose(run("week"))
    assert "Voted against, unlike their party: Dik Dam (SP)." in text
    assert "Nieuw (then Oud) voted against that one, and for this one." in text
    assert "Nieuw voted for, VVD against." in text


def test_a_week_warns_of_what_would_make_a_report_wrong(run):
    text = prose(run("week 2025-06-08"))
    assert "Week 2025-W23: 4 votes on Tuesday 2025-06-03." in text
    assert "Declared a mistake afterwards: Oud." in text
    assert "It was voted on again, on 2025-06-10: rejected 2-4." in text
    assert "for 2 votes; adopted all the same: 1. It gives no advice for 1 of those adopted" in text
    assert "None is recorded. The week had no roll call" in text
    assert "opposite sides in 1 of the 4 votes" in text  # a mistake makes no split


@pytest.mark.parametrize(("text", "message"), [("2025-W30", "nearest with votes: 2025-W24"), ("2025", "not a week")])
def test_a_week_without_votes_gets_a_message(run, text, message):
    with pytest.raises(ParliamentError, match=message):
        run(f"week {text}")


def test_a_members_record(run):
    text = prose(run("member An de Wit"))
    assert "SP, since 2025-01-01" in text
    assert "As a member of SP: first submitter of 2 motions, 1 adopted; co-signed 1, 0 adopted." in text
    assert "no submitter for 1 motion" in text
    assert "A topic fits 1 of their 2 motions" in text
    assert "1 Bo de Wit VVD" in text
    assert "Voted in 1 of the 1 roll call" in text


def test_only_a_vote_in_their_own_name_is_dissent(run):
    facts = json.loads(run("member Dam --format json").stdout)
    assert [(fact["result"], fact["item_id"]) for fact in facts if fact["part"] == "dissent"] == [("tegen", "7")]
    assert "None of these votes was a roll call" in prose(run("member Dam --window 2025-W23"))
