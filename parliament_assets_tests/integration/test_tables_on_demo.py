"""The topics, the commands and the Python API, on the built demo chamber."""

import csv
import json
import subprocess
import sys
from inspect import signature

import pytest
from sklearn.metrics import adjusted_rand_score
from typer.testing import CliRunner

from parliament_assets.api import Parliament, ParliamentError
from parliament_assets.cli import app
from parliament_assets.similarity.topics.lag import is_refit_due
from parliament_assets.sources.demo.source import DemoSource
from parliament_assets_tests.support.warehouse import rows

TABLE_COMMANDS = [
    "agreement",
    "agreement specht havik --disagreements --limit 0",
    "cohesion",
    "rebels",
    "rebels --votes",
    "controversy",
    "polarization",
    "alliances",
    "alliances --by vote",
    "alliances --by pair",
    "alliances --by topic",
    "success",
    "success --members --party havik",
    "topics",
    "topics 1",
    "topics --party havik",
]


@pytest.fixture(scope="module")
def chamber(demo_settings):
    return Parliament(demo_settings.data_dir.parent, demo=True)


@pytest.fixture
def run(demo_settings):
    def run(*arguments):
        options = ["--demo", "--data-dir", str(demo_settings.data_dir.parent)]
        result = CliRunner().invoke(app, [*arguments, *options], catch_exceptions=False)
        assert result.exit_code == 0, result.output
        assert "Fictional" in result.stderr
        return result.stdout

    return run


def test_the_planted_topics_are_recovered(demo_db):
    planted = DemoSource().truth.topics()
    found = dict(rows(demo_db, "select motion_id, topic_id from motion_topics"))
    assert found.keys() == planted.keys()
    found = {motion_id: topic_id for motion_id, topic_id in found.items() if topic_id}
    assert len(found) > 0.85 * len(planted)
    assert adjusted_rand_score([planted[motion_id] for motion_id in found], list(found.values())) > 0.9
    assert not is_refit_due(demo_db)


def test_the_planted_rebels_come_first(chamber):
    planted = DemoSource().truth.rebels()
    ranked = sorted(chamber.rebels(), key=lambda rebel: -rebel.rebellion_rate)
    assert len(planted & {rebel.mp_id for rebel in ranked[: len(planted)]}) > len(planted) / 2


@pytest.mark.parametrize("command", TABLE_COMMANDS)
def test_a_period_that_holds_everything_gives_the_stored_answer(run, command):
    stored = json.loads(run(*command.split(), "--format", "json"), parse_float=lambda text: round(float(text), 9))
    again = run(*command.split(), "--format", "json", "--window", "2008..")
    assert stored
    assert json.loads(again, parse_float=lambda text: round(float(text), 9)) == stored
    assert command == "alliances" or len(run(*command.split()).splitlines()) == len(stored) + 3


def test_the_command_the_api_and_sql_agree(run, chamber):
    query = """
        select sum(count_alike) as count_alike, sum(count_votes) as count_votes from party_agreement
        where (party, other_party) = ('Specht', 'Havik') and window_id like '2024-%'"""
    [pair] = chamber.agreement("specht", "havik", window="2024")
    assert json.loads(run("agreement", "specht", "havik", "--window", "2024", "--format", "json")) == [pair._asdict()]
    assert run("sql", query, "--format", "csv") == f"count_alike,count_votes\n{pair.count_alike},{pair.count_votes}\n"
    assert chamber.sql(query).to_pylist() == [{"count_alike": pair.count_alike, "count_votes": pair.count_votes}]


def test_the_api_reaches_positions_and_tables(chamber):
    stored = chamber.sql("select party, x from party_positions where window_id = ?", ["2025-Q4"]).to_pylist()
    found = {position.party: position.x for position in chamber.compass("2025-Q4").positions}
    assert found == pytest.approx({row["party"]: row["x"] for row in stored}, abs=1e-6)
    shown = list(signature(chamber.compass).parameters)
    assert shown[0] == "window"
    assert {"kind", "for_", "ids"} < set(shown)
    assert chamber.table("motions").num_rows == 3000
    assert chamber.is_fictional
    with pytest.raises(ParliamentError, match="Did you mean motions"):
        chamber.table("motion")


def test_the_api_reaches_search_and_similar(chamber):
    [match] = chamber.search("huren", limit=1)
    stored = chamber.sql("select neighbor_id from related_motions where motion_id = ?", [match.motion.motion_id])
    found = chamber.similar(match.motion.motion_id, loose=True)
    assert {hit.motion.motion_id for hit in found.relatives} == set(stored["neighbor_id"].to_pylist())


def test_an_exported_matrix_holds_every_vote_cast(run, chamber, tmp_path):
    run("export", "--out", str(tmp_path), "--table", "party_matrix")
    with (tmp_path / "party_matrix.csv").open(encoding="utf-8", newline="") as file:
        cells = {(row["actor"], key, cell) for row in csv.DictReader(file) for key, cell in row.items()}
    votes = chamber.table("party_votes").to_pylist()
    codes = {"voor": "1", "tegen": "0"}
    expected = {(vote["party"], vote["motion_id"], codes[vote["vote"]]) for vote in votes if vote["vote"] in codes}
    assert {cell for cell in cells if cell[2] in codes.values()} == expected


def test_the_api_imports_nothing_heavy():
    heavy = {"dagster", "openai", "plotly", "sklearn", "umap"}
    code = f"import sys, parliament_assets.api; print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
