"""Stored tables follow their declarations, and the file gives back the room of replaced rows."""

from dataclasses import replace

import duckdb
import pytest

from parliament_assets.chamber.tweede_kamer import tweede_kamer
from parliament_assets.errors import ParliamentError
from parliament_assets.settings import Settings
from parliament_assets.warehouse import compaction
from parliament_assets.warehouse.ledger import Ledger
from parliament_assets.warehouse.migration import create_tables, follow_declarations
from parliament_assets.warehouse.reading import read_warehouse
from parliament_assets.warehouse.schema import Column, Table
from parliament_assets.warehouse.staging import Staging
from parliament_assets.warehouse.tables import TABLES
from parliament_assets_tests.support.warehouse import run_model

FOR, AGAINST, MARGIN = (Column(name, "INTEGER", "") for name in ("pro", "contra", "margin"))
MODEL = Table("result", "", ("pro",), (FOR, AGAINST), query="select 84 as pro, 66 as contra, 18 as margin")


def ledger(db):
    return Ledger(db, Settings(), tweede_kamer())


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setitem(TABLES, "result", MODEL)
    with duckdb.connect(file := tmp_path / "parliament.duckdb") as db:
        create_tables(db)
        run_model(db, "result")
        ledger(db).record(MODEL, [])
        db.execute("insert into motions (motion_id, title) values ('m', 'Motie')")
    return file


@pytest.mark.parametrize(("columns", "row"), [((AGAINST, FOR), (66, 84)), ((FOR, MARGIN, AGAINST), (84, 18, 66))])
def test_a_changed_model_is_right_for_a_reader_at_once_and_is_rebuilt(file, monkeypatch, columns, row):
    monkeypatch.setitem(TABLES, "result", changed := replace(MODEL, columns=columns))
    with read_warehouse(file) as db:
        assert db.sql("from result").fetchall() == [row]
    with duckdb.connect(file) as db:
        follow_declarations(db)
        assert ledger(db).is_stale(changed)
        run_model(db, "result")
        assert db.sql("from result").fetchall() == [row]


def test_a_fetched_table_keeps_its_rows_by_name(file, monkeypatch):
    motions = TABLES["motions"]
    columns = (Column("shouted", "VARCHAR", ""), *reversed(motions.columns))
    monkeypatch.setitem(TABLES, "motions", replace(motions, columns=columns, backfills=(("shouted", "upper(title)"),)))
    with read_warehouse(file) as db:
        seen = db.sql("from motions").fetchall()
    with duckdb.connect(file) as db:
        follow_declarations(db)
        assert db.sql("from motions").fetchall() == seen
        assert db.sql("select shouted, motion_id, title from motions").fetchall() == [("MOTIE", "m", "Motie")]


def test_only_our_own_tables_are_dropped_or_replaced(file, monkeypatch):
    monkeypatch.delitem(TABLES, "result")
    with duckdb.connect(file) as db:
        db.execute("create table notes as select 1")
        follow_declarations(db)
        assert {"result", "notes"} & {name for (name,) in db.sql("show tables").fetchall()} == {"notes"}
        monkeypatch.setitem(TABLES, "notes", replace(MODEL, name="notes"))
        with pytest.raises(ParliamentError, match="`notes` of yours"):
            follow_declarations(db)


def test_publishing_compacts_a_file_of_mostly_replaced_rows(file, monkeypatch):
    def publish(statement):
        staging = Staging(Settings(data_dir=file.parent), lambda path, config: duckdb.connect(path, config=config))
        staging.db.execute(statement)
        staging.publish(lambda: None)
        return file.stat().st_size

    monkeypatch.setattr(compaction, "MOST_WASTED_BYTES", 1 << 20)
    file.chmod(0o600)
    full = publish("""
        create schema mine; create table mine.motions as select 1;
        insert into motions (motion_id, title) select i, sha256(i::varchar) from range(200_000) as numbers(i)""")
    assert publish("delete from motions where hash(motion_id) % 10 > 0 and motion_id <> 'm'") < full / 2
    assert file.stat().st_mode & 0o777 == 0o600
    assert [path.name for path in file.parent.iterdir()] == [file.name]
    with read_warehouse(file) as db:
        assert db.sql("select title, (from mine.motions) from motions where motion_id = 'm'").fetchall() == [
            ("Motie", 1)
        ]
