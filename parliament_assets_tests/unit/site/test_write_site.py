import json

import duckdb
import pytest

from parliament_assets.errors import ParliamentError
from parliament_assets.site import data
from parliament_assets.site.build import SITE_INPUTS, write_site
from parliament_assets.site.chart import write_compass_chart
from parliament_assets.warehouse.tables import TABLES
from parliament_assets_tests.support.awkward import awkward_compass, awkward_warehouse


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
    data.write_data(db, tmp_path / "data")
    shards = [read_script(tmp_path / "data" / f"index-{shard}.js") for shard in range(2)]
    assert [[(row["n"], row["motion_id"]) for row in shard] for shard in shards] == [
        [(0, "marked"), (1, "bare"), (2, "formula")],
        [(3, "late")],
    ]
    assert read_script(tmp_path / "data" / "details-0.js")[0]["relatives"] == [[1, 2, 0.5, None]]


def test_the_order_of_stored_rows_does_not_matter(db, tmp_path):
    write_site(db, tmp_path / "one")
    for name in SITE_INPUTS:
        db.execute(f"create or replace table {name} as from {name} order by rowid desc")
    write_site(db, tmp_path / "other")
    assert contents(tmp_path / "one") == contents(tmp_path / "other")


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


def test_a_chart_that_cannot_be_written_names_its_path(db, tmp_path):
    with pytest.raises(ParliamentError, match=r"Cannot write .*chart\.html"):
        write_compass_chart(db, awkward_compass(), tmp_path / "no" / "chart.html")
