import json
from pathlib import Path

import duckdb
import pytest

from parliament_assets.errors import ParliamentError
from parliament_assets.site import data
from parliament_assets.site.build import SITE_INPUTS, write_site
from parliament_assets.site.chart import write_compass_chart
from parliament_assets.warehouse.tables import TABLES
from parliament_assets_tests.support.awkward import TAGGED, awkward_compass, awkward_warehouse


@pytest.fixture
def db():
    return awkward_warehouse()


def contents(folder):
    return {file.relative_to(folder): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def read_script(file):
    arguments = file.read_text(encoding="utf-8").removeprefix("receive(").removesuffix(");\n")
    heading, rows = json.loads(f"[{arguments}]")
    return [dict(zip(heading["columns"], row, strict=True)) for row in rows]


def test_motions_are_sharded_in_order_of_date_and_refer_to_each_other_by_number(db, tmp_path, monkeypatch):
    monkeypatch.setattr(data, "SHARD_ROWS", 3)
    write_site(db, tmp_path)
    shards = [read_script(tmp_path / "data" / f"index-{shard}.js") for shard in range(2)]
    assert [[(row["n"], row["motion_id"]) for row in shard] for shard in shards] == [
        [(0, "marked"), (1, "bare"), (2, "formula")],
        [(3, "late")],
    ]
    assert read_script(tmp_path / "data" / "details-0.js")[0]["relatives"] == [
        [2, 1, 50, None, 1],
        [3, 2, 50, None, None],
    ]


def test_the_order_of_stored_rows_does_not_matter(db, tmp_path):
    write_site(db, tmp_path / "one")
    for name in SITE_INPUTS:
        db.execute(f"create or replace table {name} as from {name} order by rowid desc")
    write_site(db, tmp_path / "other")
    assert contents(tmp_path / "one") == contents(tmp_path / "other")


def test_a_party_with_half_a_position_has_no_place_in_the_guide(db, tmp_path):
    db.execute("update party_positions set y = null where party = 'New'")
    write_site(db, tmp_path)
    [row] = read_script(tmp_path / "data" / "guide.js")
    assert {party["party"]: party["x"] for party in row["guide"]["parties"]} == {TAGGED: -0.6, "New": None}


def test_a_failure_leaves_the_earlier_site(db, tmp_path):
    write_site(db, tmp_path / "site")
    before = contents(tmp_path)
    db.execute("delete from motions where motion_id = 'bare'; drop table related_motions")
    with pytest.raises(duckdb.CatalogException):
        write_site(db, tmp_path / "site")
    assert contents(tmp_path) == before


def test_the_site_reads_only_its_declared_inputs(db, tmp_path):
    for name in set(TABLES) - set(SITE_INPUTS):
        db.execute(f"drop table {TABLES[name].stored_name}")
    write_site(db, tmp_path / "site")
    assert len(read_script(tmp_path / "site" / "data" / "index-0.js")) == 4


def test_a_new_motion_leaves_the_files_of_earlier_ones_untouched(db, tmp_path, monkeypatch):
    monkeypatch.setattr(data, "SHARD_ROWS", 3)
    db.execute(
        "create table held as from motions where motion_id = 'late'; delete from motions where motion_id = 'late'"
    )
    write_site(db, tmp_path)
    before = {file: (tmp_path / file).stat().st_ino for file in contents(tmp_path)}
    db.execute("insert into motions from held")
    write_site(db, tmp_path)
    rewritten = {file.name for file, inode in before.items() if (tmp_path / file).stat().st_ino != inode}
    assert "index.html" in rewritten
    assert not rewritten & {"texts-0.js", "plotly.min.js", "base.css"}


def test_a_site_without_a_manifest_is_taken_over_with_what_was_added(db, tmp_path):
    earlier = {
        "index.html": """<!doctype html>\n<html lang="en" data-chamber="A" data-fictional="false">
            <link rel="stylesheet" href="styles/base.css"><link rel="stylesheet" href="styles/mine.css">
            <script defer src="scripts/parts/sides.js"></script><main data-edition="1" data-shard-rows="500">""",
        "styles/base.css": "old",
        "scripts/parts/sides.js": "no longer used",
        "data/index-7.js": 'receive({"name":"index-7","edition":"1","columns":[]}, []);',
    }
    added = {"CNAME": "a.example", "styles/mine.css": "mine", "data/mine.js": "mine", ".git/HEAD": "main"}
    for name, text in (earlier | added).items():
        (tmp_path / "site" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "site" / name).write_text(text)
    write_site(db, tmp_path / "site")
    write_site(db, tmp_path / "fresh")
    mine = {Path(name): text.encode() for name, text in added.items()}
    assert contents(tmp_path / "site") == contents(tmp_path / "fresh") | mine


def test_another_site_is_not_overwritten(db, tmp_path):
    (tmp_path / "index.html").write_text("<!doctype html>")
    with pytest.raises(ParliamentError, match=r"would overwrite .*index\.html"):
        write_site(db, tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["index.html"]


def test_a_chart_replaces_only_a_chart(db, tmp_path):
    write_site(db, tmp_path)
    (tmp_path / "notes.docx").write_bytes(b"PK")
    for _ in range(2):
        write_compass_chart(db, awkward_compass(), tmp_path / "chart.html")
    before = contents(tmp_path)
    for name in ("notes.docx", "index.html"):
        with pytest.raises(ParliamentError, match="did not write it"):
            write_compass_chart(db, awkward_compass(), tmp_path / name)
    assert contents(tmp_path) == before


def test_a_chart_that_cannot_be_written_names_its_path(db, tmp_path):
    with pytest.raises(ParliamentError, match=r"Cannot write .*chart\.html"):
        write_compass_chart(db, awkward_compass(), tmp_path / "no" / "chart.html")
