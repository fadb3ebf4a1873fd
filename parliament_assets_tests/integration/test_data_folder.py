"""The data folder: what a user keeps in it stays, and damage to our own files is repaired or named."""

import shutil

import pytest

from parliament_assets.errors import ParliamentError
from parliament_assets.orchestration.runs.plans import plan_demo, plan_refresh
from parliament_assets.settings import Settings
from parliament_assets.warehouse.reading import read_warehouse
from parliament_assets.warehouse.tables import TABLES
from parliament_assets_tests.support.commands import parliament
from parliament_assets_tests.support.kamer import QUARTERS, guid
from parliament_assets_tests.support.pipeline import build, query, refresh

OWN = [
    "dagster/my_pipeline.py",
    "cache/downloads/paper.pdf",
    "cache/downloads/2024-Q1.parquet",
    "cache/notes.txt",
    ".draft/letter.txt",
    "run.lock",
    "run.pid",
]


def add_own_files(folder):
    for name in OWN:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(name)


def garble(file, start=0.0):
    content = file.read_bytes()
    at = int(start * len(content))
    file.write_bytes(content[:at] + bytes(255 - byte for byte in content[at:]))


def test_own_files_and_an_odd_name_survive_a_build_with_damaged_leftovers(api, tmp_path, caplog):
    settings = Settings(data_dir=tmp_path / "it's [a] *100% #1=é", api_url=api.v4_url)
    add_own_files(settings.data_dir)
    api.fault("/Besluit", query=f"Datum ge {QUARTERS[3].first_day}", status=400, count=-1)
    for _ in range(2):  # the failure can come before any quarter is whole
        with pytest.raises(ParliamentError, match="400"):
            build(settings, QUARTERS[0], QUARTERS[3])
        if downloads := sorted((settings.cache_dir / "downloads").glob("motions-2*")):
            garble(downloads[0], 0.5)
            break
    for damaged in ("dagster/history/runs.db", "dagster/schedules/schedules.db", "parliament.staging.duckdb"):
        garble(settings.data_dir / damaged)
    api.reset()
    build(settings, QUARTERS[0], QUARTERS[3])
    assert query(settings, "select count(*), count(body) from motion_texts") == [(120, 80)]
    assert caplog.text.count("was set aside") == 3 + len(downloads[:1])
    assert [(settings.data_dir / name).read_text() for name in OWN] == OWN


def test_another_demo_replaces_only_the_demo(demo_settings, tmp_path):
    settings = Settings(data_dir=tmp_path)
    shutil.copy(demo_settings.warehouse, settings.warehouse)
    add_own_files(tmp_path)
    plan_demo(settings, "100,5,2")
    assert not settings.warehouse.exists()
    assert [(tmp_path / name).read_text() for name in OWN] == OWN


@pytest.mark.parametrize(
    "damage", [lambda text: text[:40], lambda text: text.replace('"since":"2', '"since":"3'), str.upper]
)
def test_a_damaged_cursor_file_hides_no_change(api, built, damage):
    assert refresh(built) is None
    (file := built.cache_dir / "cursor-skipped.json").write_text(damage(file.read_text()))
    api.delete("Besluit", [guid("Besluit", "1.0")])
    assert plan_refresh(built, reports=False).options.refetch == [str(QUARTERS[1])]


@pytest.mark.parametrize("damage", ["header", "blocks", "truncated", "emptied"])
def test_a_damaged_warehouse_is_named_with_its_remedy(built, damage):
    if damage in ("truncated", "emptied"):
        built.warehouse.write_bytes(built.warehouse.read_bytes()[: 300_000 * (damage == "truncated")])
    else:
        garble(built.warehouse, 0.2 * (damage == "blocks"))
    message = r"parliament\.duckdb is damaged.*backup"
    with pytest.raises(ParliamentError, match=message), read_warehouse(built.warehouse) as db:
        for name in TABLES:
            db.sql(f"from {name}").to_arrow_table()
    with pytest.raises(ParliamentError, match=message):
        build(built, QUARTERS[0], QUARTERS[0])


@pytest.mark.parametrize(("folder", "message"), [("what?", "reads a ? or a %"), ("~nouser/a", "home directory")])
def test_a_folder_that_cannot_be_used_is_named_for_what_it_is(tmp_path, folder, message):
    failed = parliament(tmp_path / "data", "build", "--data-dir", folder, succeeds=False)
    assert message in failed.stderr.splitlines()[-1]
