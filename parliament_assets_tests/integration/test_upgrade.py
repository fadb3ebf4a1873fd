"""A data folder that release 0.1.0 itself has written, in format 1."""

import io
import subprocess
import tarfile
from pathlib import Path

import pytest
from typer.testing import CliRunner

from parliament_assets.cli import app
from parliament_assets.settings import Settings
from parliament_assets_tests.support.commands import parliament
from parliament_assets_tests.support.comparing import assert_same_results
from parliament_assets_tests.support.kamer import QUARTERS
from parliament_assets_tests.support.pipeline import build, query, refresh

RELEASE = "802d633"
READ_COMMANDS = [
    *("status", "compass", "compass --members", "axes", "fit", "drift", "drift SP", "agreement", "agreement SP VVD"),
    *("controversy", "polarization", "cohesion", "rebels", "alliances", "success", "search huren", "similar Z0.1"),
    f"agreement SP --window {QUARTERS[1]}",
]


@pytest.fixture
def released(tmp_path):
    archive = subprocess.run(["git", "archive", RELEASE], cwd=Path(__file__).parents[2], capture_output=True)
    if archive.returncode:
        pytest.skip(f"needs commit {RELEASE} in the git history")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(tmp_path / "released", filter="data")
    return tmp_path / "released"


def test_it_answers_at_once_and_one_refresh_equals_a_fresh_build(released, api, fresh, tmp_path):
    chosen = {"embedder": "openai", "embedding_url": api.embeddings_url, "vote_weight": 0.3, "min_party_votes": 15}
    old = Settings(data_dir=tmp_path / "old", api_url=api.v4_url)
    env = {f"PARLIAMENT_{name}".upper(): str(value) for name, value in (chosen | {"api_url": api.v4_url}).items()}
    parliament(old.data_dir, "build", "--from", QUARTERS[0], "--tables-only", env=env | {"PYTHONPATH": str(released)})
    assert query(old, "select value from warehouse_info where name = 'format_version'") == [("1",)]

    for command in READ_COMMANDS:
        answer = CliRunner().invoke(app, [*command.split(), "--data-dir", str(old.data_dir)], catch_exceptions=False)
        assert answer.exit_code == 0, (command, answer.output)
    assert query(old, "select count(*), count(distinct motion_id) from vote_rows") == [(720, 120)]

    api.reset()
    refresh(old)
    assert api.stats()["texts_embedded"] == 0
    assert not [target for target in api.stats()["by_target"] if "resource" in target]
    config = (old.dagster_home / "dagster.yaml").read_text()
    assert [name for name in ("KeptOpenEventLog", "dagster._") if name in config] == []
    build(fresh.model_copy(update=chosen), QUARTERS[0], QUARTERS[-1] + 1)
    assert_same_results(old, fresh)
    columns = "select table_schema, table_name, column_name, data_type from information_schema.columns order by all"
    assert query(old, columns) == query(fresh, columns)
