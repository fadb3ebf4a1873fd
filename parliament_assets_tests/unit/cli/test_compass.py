import csv
import json
import subprocess
import sys
from contextlib import nullcontext
from datetime import date

import pytest
from typer.testing import CliRunner

from parliament_assets.cli import compass as cli
from parliament_assets.cli.compass import commands
from parliament_assets.errors import ParliamentError
from parliament_assets.warehouse.reading import sql_string
from parliament_assets_tests.support.compass import POSITIONS, SETTINGS, built, member_votes, quarter_votes
from parliament_assets_tests.support.warehouse import run_model


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("compass")
    votes = quarter_votes("2024-Q1") + quarter_votes("2024-Q2", POSITIONS | {"C": (0.6, 0.6)})
    db = built(votes, mp_votes=member_votes(votes, {"C": ["Smit"]}))
    run_model(db, "coalition_membership")
    db.execute(f"attach {sql_string(str(folder / 'parliament.duckdb'))} as file; copy from database memory to file")
    db.close()
    return folder


@pytest.fixture
def run(folder):
    def run(*arguments):
        return CliRunner().invoke(commands, [*arguments, "--data-dir", str(folder)], catch_exceptions=False).stdout

    return run


def test_the_compass_is_printed_from_left_to_right_on_a_scale(run):
    title, _, _, *lines = run("compass", "2024-Q1").splitlines()
    assert title.startswith("2024-Q1: ")
    assert "contested votes on 12 sitting days" in title
    assert [{line[0] for line in end} for end in (lines[:2], lines[-2:])] == [{"A", "B"}, {"G", "H"}]
    marks = [line.split()[-1].index("O") for line in lines]
    assert marks == sorted(marks)
    assert marks[0] < 3 < 15 < marks[-1]


def test_csv_and_json_hold_the_regions_and_nothing_but_rows(run):
    as_json = json.loads(run("compass", "2024", "--format", "json"))
    as_csv = list(csv.DictReader(run("compass", "2024", "--format", "csv").splitlines()))
    assert [row["region_major"] for row in as_json] == [float(row["region_major"]) for row in as_csv]
    assert len(as_json) == 8


@pytest.mark.parametrize(
    ("arguments", "text", "count"),
    [
        (["compass", "--members"], "Lid Smit", 1),
        (["axes", "--limit", "2"], "of the variance", 8),
        (["fit"], "held_out_apre", 2),
        (["drift", "c"], "real", 2),
        (["drift", "--member", "smit", "--left", "A", "--right", "H"], "real", 2),
        (["drift", "C", "--from", "2024-Q1", "--to", "2024-Q2"], "C moved: a distance of", 1),
        (["drift", "A", "--from", "2024-01", "--to", "2024-02"], "A did not move more than noise explains", 1),
        (["drift", "--from", "2024-Q1", "--to", "2024-Q2"], "threshold", 8),
    ],
)
def test_each_answer_comes_as_a_table_and_as_rows(run, arguments, text, count):
    assert text in run(*arguments)
    assert len(json.loads(run(*arguments, "--format", "json"))) == count


def test_drift_alone_lists_the_real_moves(run):
    found = json.loads(run("drift", "--format", "json"))
    assert all(row["is_real"] for row in found)
    assert max(found, key=lambda row: row["distance"])["party"] == "C"


@pytest.mark.parametrize("arguments", [["--from", "2024"], ["--kind", "bill"], ["C", "--member", "Smit"]])
def test_options_that_do_not_go_together_get_a_message(run, arguments):
    with pytest.raises(ParliamentError, match=r"--from and --to|not both"):
        run("drift", *arguments)


def test_a_compass_is_fitted_without_the_slow_imports(folder):
    script = (
        "import sys; from parliament_assets.cli.compass import commands;"
        "commands(['compass', '2024', '--data-dir', sys.argv[1]], standalone_mode=False);"
        "assert not {'dagster', 'scipy', 'sklearn', 'plotly'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script, folder], check=True, capture_output=True)


@pytest.fixture
def run_on_renamed(monkeypatch):
    """C goes from 10 seats to 30, and is renamed halfway through the second quarter."""
    day, name = date(2024, 4, 24), "Christelijk-Sociale Unie"
    votes = quarter_votes("2024-Q1") + quarter_votes("2024-Q2", POSITIONS | {"C": (0.6, 0.6)}, seats=30)
    votes = [row | {"party": name} if row["party"] == "C" and row["date"] >= day else row for row in votes]
    db = built(votes, party_lineage=[{"date": day, "kind": "rename", "predecessor": "C", "successor": name}])
    for module in (cli, cli.drift):
        monkeypatch.setattr(module, "open_warehouse", lambda *_: nullcontext((db, SETTINGS)))
    return lambda *arguments: commands(list(arguments), standalone_mode=False)


@pytest.mark.parametrize(("window", "seats", "is_mean"), [("2024", 20, True), ("2024-Q2", 30, False)])
def test_seats_are_averaged_outside_a_stored_quarter(run_on_renamed, capsys, window, seats, is_mean):
    run_on_renamed("compass", window, "--format", "json")
    printed = capsys.readouterr()
    assert [row["seats"] for row in json.loads(printed.out)] == [seats] * 9
    assert ("average" in printed.err) == is_mean


def test_a_table_has_a_renamed_party_once(run_on_renamed, capsys):
    run_on_renamed("compass", "2024-Q2")
    names = [line.split()[0] for line in capsys.readouterr().out.splitlines()[3:]]
    assert sorted(names) == ["A", "B", "Christelijk-Sociale", *"DEFGH"]


@pytest.mark.parametrize("command", ["fit", "drift", "drift C", "drift --from 2024-Q1 --to 2024-Q2"])
def test_a_narrow_terminal_still_gets_a_table(run_on_renamed, capsys, monkeypatch, command):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("TTY_COMPATIBLE", "0")
    run_on_renamed(*command.split())
    lines = capsys.readouterr().out.splitlines()
    assert any({"distance", "threshold"} <= set(line.split()) or "disparity  shift" in line for line in lines)
