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
    votes = quarter_votes("2024-Q1", days=22) + quarter_votes("2024-Q2", POSITIONS | {"C": (0.6, 0.6)}, days=22)
    filed = [row for row in votes if row["party"] == "H" and row["vote"] == "voor"][::6][:25]
    submitters = [
        {name: row[name] for name in ("motion_id", "window_id", "date")}
        | {"position": at + 1, "is_first": at == 0, "mp_id": mp_id, "mp_name": f"Lid {mp_id}", "party": party}
        for row in filed
        for at, (mp_id, party) in enumerate([("Smit", "C"), ("Bos", "G")])
    ]
    elections = [{"date": date(2024, 4, 1)}]
    db = built(votes, mp_votes=member_votes(votes, {"C": ["Smit"]}), motion_submitters=submitters, elections=elections)
    for model in ("coalition_membership", "filed_motions", "mp_own_positions", "mp_cosigners", "mp_cosigner_parties"):
        run_model(db, model)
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
    assert title.startswith("2024-Q1 (200 votes): ")
    assert "contested votes on 22 sitting days" in title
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
        (["turning-points"], "election (2024-04-01)", 1),
        (["turning-points", "c"], "Its agreement with", 1),
        (["event-moves"], "undecided", 8),
        (["own-positions", "--party", "C"], "Lid Smit", 1),
        (["cosigners", "smit", "--by", "party"], "G", 1),
        (["fit"], "held_out_apre", 2),
        (["drift", "c"], "moved", 2),
        (["drift", "--member", "smit", "--left", "A", "--right", "H"], "moved", 2),
        (["drift", "C", "--from", "2024-Q1", "--to", "2024-Q2"], "C moved: a distance of", 1),
        (["drift", "A", "--from", "2024-01", "--to", "2024-02"], "Whether A moved is undecided", 1),
        (["drift", "--from", "2024-Q1", "--to", "2024-Q2"], "threshold", 8),
    ],
)
def test_each_answer_comes_as_a_table_and_as_rows(run, arguments, text, count):
    assert text in run(*arguments)
    assert len(json.loads(run(*arguments, "--format", "json"))) == count


def test_drift_leads_with_the_turning_points_and_events(run):
    printed = run("drift", "C")
    order = ["C moved right from 2024-04-01", "Before and after 2024-04-01: election", "C, quarter by quarter"]
    assert sorted(order, key=printed.index) == order
    assert "moved, turning point 2024-04-01" in printed
    assert "election (1 moved, 7 undecided)" in run("drift")


def test_drift_of_a_member_leads_with_their_own_position(run):
    printed = run("drift", "--member", "smit")
    assert printed.index("colleagues_x") < printed.index("Lid Bos (G) 25") < printed.index("mostly their party's")
    [own] = json.loads(run("own-positions", "smit", "--format", "json"))
    assert [row["own_x"] for row in json.loads(run("drift", "--member", "smit", "--format", "json"))] == [own["x"]] * 2
    assert own["x"] > 0.2


def test_drift_alone_lists_the_real_moves(run):
    found = json.loads(run("drift", "--format", "json"))
    assert all(row["is_real"] for row in found)
    assert max(found, key=lambda row: row["distance"])["party"] == "C"


@pytest.mark.parametrize("arguments", [["--from", "2024"], ["C", "--member", "Smit"]])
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


@pytest.mark.parametrize("window", ["2024", "2024-Q2"])
def test_seats_are_those_at_the_last_vote_and_an_old_name_has_none(run_on_renamed, capsys, window):
    run_on_renamed("compass", window, "--format", "json")
    printed = capsys.readouterr()
    assert sorted(row["seats"] for row in json.loads(printed.out)) == [0] + [30] * 8
    assert "Gone" not in printed.err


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
