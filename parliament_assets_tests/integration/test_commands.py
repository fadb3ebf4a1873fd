"""The commands that run the pipeline, as a user meets them."""

import json
import shutil

import duckdb
import pytest

from parliament_assets.settings import Settings
from parliament_assets.warehouse.checks import keys_unique, run_check
from parliament_assets.warehouse.tables import TABLES
from parliament_assets_tests.support.commands import parliament
from parliament_assets_tests.support.pipeline import query


@pytest.mark.parametrize(
    ("arguments", "env", "message"),
    [
        (["build", "--from", "2024-Q5"], {}, "'2024-Q5' is not a quarter"),
        (["build", "--from", "1999-Q1"], {}, "they run from 2008-Q3"),
        (["build", "--from", "2024-Q2", "--to", "2024-Q1"], {}, "comes after the last"),
        (["build", "--from", "2024-Q1", "--to", "2024-Q1"], {}, "Cannot reach the API at http://127.0.0.1:9"),
        (["build"], {"PARLIAMENT_EMBEDDER": "openai"}, "Set OPENROUTER_API_KEY"),
        (["build"], {"PARLIAMENT_DIMENSIONS": "many"}, "PARLIAMENT_DIMENSIONS cannot be 'many'"),
        (["refresh"], {}, "Run `parliament build` first"),
        (["site"], {}, "There is no warehouse"),
        (["demo", "--motions", "5"], {}, "100"),
    ],
)
def test_a_mistake_is_one_message(tmp_path, arguments, env, message):
    lines = parliament(tmp_path / "data", *arguments, env=env, succeeds=False).stderr.splitlines()
    assert [line for line in lines if "Building" not in line] == [lines[-1]]
    assert lines[-1].startswith("Error: ")
    assert message in lines[-1]
    assert not (tmp_path / "data" / "parliament.duckdb").exists()


def test_a_chamber_of_100_motions_keeps_its_row_counts_and_dimensions(tmp_path):
    ran = parliament(tmp_path, "demo", "--motions", 100, "--quarters", 2, "--tables-only")
    assert "Fictional" in ran.stderr
    settings = Settings(data_dir=tmp_path).for_demo()
    expected = {
        "motions": 100,
        "motion_texts": 100,
        "mp_votes": 100 * 150,
        "embeddings": 100,
        "fused_embeddings": 100,
        "similarity_cache": 100 * 10,
        "related_motions": 100 * 10,
        "windows": 2,
        "topics": 0,
    }
    assert {table: query(settings, f"select count(*) from {table}")[0][0] for table in expected} == expected
    for table, width in (("svd_vectors", 50), ("embeddings", 256), ("fused_embeddings", 306)):
        assert query(settings, f"select distinct len(vector) from {table}") == [(width,)]
    assert query(settings, "select distinct count_parties - dimensions from windows") == [(1,)]
    assert not settings.site_dir.exists()


def test_the_demo_fills_every_table_with_unique_keys(demo_db, demo_settings):
    empty = [name for name in TABLES if demo_db.sql(f"select count(*) from {name}").fetchall() == [(0,)]]
    assert set(empty) <= {"structural_shifts"}
    assert [name for name, table in TABLES.items() if run_check(keys_unique(table), demo_db)] == []
    assert (demo_settings.export_dir / "motions.parquet").exists()


def test_status_lists_the_checks_and_tries_the_api(demo_settings):
    def states(*arguments, **options):
        shown = parliament(demo_settings.data_dir, "status", "--format", "json", *arguments, **options).stdout
        return {row["item"]: row["state"] or row["detail"] for row in json.loads(shown)}

    found = states()
    assert "fictional" in found["chamber"]
    assert {found[item] for item in ("tables", "keys_unique", "at_most_150_seats", "parties_known")} == {"ok"}
    assert states("--api", succeeds=False)["api"] == "failed"


def test_fictional_and_real_votes_never_mix(demo_settings, built, tmp_path):
    assert "holds a fictional chamber" in parliament(demo_settings.data_dir, "build", succeeds=False).stderr
    shutil.copytree(built.data_dir, tmp_path / "demo")
    assert "holds real votes" in parliament(tmp_path, "demo", succeeds=False).stderr


def test_the_warehouse_is_stored_for_duckdb_1_4(demo_db):
    [(tags,)] = demo_db.sql("select tags from duckdb_databases() where database_name = 'parliament'").fetchall()
    assert tags["storage_version"] == "v1.4.0+"


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("create table warehouse_info as select 'format_version' as name, '99' as value", "has format 99"),
        ("create table notes (note text)", "is not a Parliament Assets warehouse"),
    ],
)
def test_a_file_of_another_format_is_left_alone(tmp_path, statement, message):
    with duckdb.connect(file := tmp_path / "parliament.duckdb") as db:
        db.execute(statement)
    before = file.read_bytes()
    assert message in parliament(tmp_path, "build", succeeds=False).stderr
    assert file.read_bytes() == before
