import csv
import json

import numpy as np
import pytest
from typer.testing import CliRunner

from parliament_assets.cli.scale import commands
from parliament_assets.errors import ParliamentError
from parliament_assets.export.tables import export

VOTES = "actor,a,b,c,d\nLeft,1,1,1,-1\nSilent,,,,\n=Middle(),1,-1,1,1\nRight,-1,-1,-1,1\n"


def scale(*arguments):
    return CliRunner().invoke(commands, list(map(str, arguments)), catch_exceptions=False)


def rows_of(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8").splitlines()))


@pytest.fixture
def votes(tmp_path):
    (tmp_path / "votes.csv").write_text(VOTES, encoding="utf-8")
    return tmp_path / "votes.csv"


def test_writes_positions_and_prints_the_fit(votes, tmp_path):
    result = scale(votes, "--out", tmp_path / "out.csv")
    left, silent, middle, right = rows_of(tmp_path / "out.csv")
    assert silent == {"actor": "Silent", "x": "", "y": ""}
    assert middle["actor"] == "'=Middle()"
    assert (float(left["x"]) - float(middle["x"])) * (float(middle["x"]) - float(right["x"])) > 0
    assert "Placed 3 of 4 actors on 4 contested votes of 4." in result.stdout
    assert "Too few votes to be placed: Silent." in result.stderr


def test_without_out_only_the_rows_are_on_stdout(votes):
    result = scale(votes, "--format", "json")
    assert [row["actor"] for row in json.loads(result.stdout)] == ["Left", "Silent", "=Middle()", "Right"]
    assert "of 12 choices right" in result.stderr


@pytest.mark.parametrize(
    ("out", "message"),
    [("votes.csv", "would overwrite"), (".", "must name a file"), ("no/out.csv", "there is no folder")],
)
def test_refuses_a_bad_target(votes, tmp_path, out, message):
    with pytest.raises(ParliamentError, match=message):
        scale(votes, "--out", tmp_path / out)
    assert votes.read_text(encoding="utf-8") == VOTES


def test_out_replaces_only_an_earlier_result(votes, tmp_path):
    (tmp_path / "out.csv").write_text("actor,x,y\nGone,0,0\n")
    scale(votes, "--out", tmp_path / "out.csv")
    assert len(rows_of(tmp_path / "out.csv")) == 4
    (tmp_path / "out.csv").write_text(mine := "actor,x,y,note\nLeft,0,0,mine\n")
    with pytest.raises(ParliamentError, match="did not write it"):
        scale(votes, "--out", tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text() == mine


@pytest.mark.parametrize("table", ["party_matrix", "party_votes"])
def test_reads_our_own_export(demo_db, tmp_path, table):
    export(demo_db, tmp_path / "export", "csv", [table])
    placed = json.loads(scale(tmp_path / "export" / f"{table}.csv", "--format", "json").stdout)
    x = {row["actor"]: row["x"] for row in placed}
    assert len(x) == 14
    assert (x["Specht"] - x["Merel"]) * (x["Merel"] - x["Reiger"]) > 0


def test_agrees_with_the_published_scores_of_the_90th_senate(shared, tmp_path):
    senate = shared / "reference" / "senate"
    scale(senate / "sen90_matrix.csv", "--out", tmp_path / "out.csv")
    ours, published = rows_of(tmp_path / "out.csv"), rows_of(senate / "sen90_wnominate_published.csv")
    assert [row["actor"] for row in ours] == [row[""] for row in published]

    def correlation(axis, score):
        return abs(np.corrcoef([float(r[axis]) for r in ours], [float(r[score]) for r in published])[0, 1])

    assert correlation("x", "coord1D") >= 0.98
    assert correlation("y", "coord2D") >= 0.95
