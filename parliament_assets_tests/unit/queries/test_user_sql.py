import pytest

from parliament_assets.errors import ParliamentError
from parliament_assets.queries.sql import only_reading
from parliament_assets_tests.support.warehouse import warehouse


def answer(query, params=None):
    db = warehouse(parties=[{"party": "A"}])
    with only_reading(db, query):
        return db.execute(query, params).fetchall()


@pytest.mark.parametrize(
    "query",
    [
        "with p as (from parties) select party from p; -- done",
        "describe motions",
        "summarize parties",
        "show tables",
        "from range(2), unnest([1])",
        "from information_schema.columns",
        "pivot parties on party in ('A') using count(*)",
    ],
)
def test_reading_works(query):
    assert answer(query)


def test_values_go_in_as_parameters():
    assert answer("select party from parties where party = $party", {"party": "A"}) == [("A",)]


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("", "one SQL statement, not 0"),
        ("select 1; select 2", "one SQL statement, not 2"),
        ("delete from parties", "read-only"),
        ("copy parties to 'out.csv'", "read-only"),
        ("explain analyze copy parties to 'out.csv'", "read-only"),
        ("export database 'out'", "read-only"),
        ("attach 'out.duckdb'", "read-only"),
        ("set threads = 1", "read-only"),
        ("pivot parties on party using count(*)", "must list its values"),
        ("from 'mine.csv'", "no other file"),
        ("select (select content from read_text('mine.csv'))", r"read_text\(\) is not available"),
        ("from enable_logging(storage = 'file', storage_path = 'out')", "not available"),
        ("from query('select 1')", "not available"),
        ("from motion", 'Did you mean "motions"'),
        ("selec 1", "syntax error"),
        ("select party::int from parties", "Could not convert"),
    ],
)
def test_anything_else_is_a_message_and_touches_no_file(query, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.csv").write_text("a\n1\n")
    with pytest.raises(ParliamentError, match=message):
        answer(query)
    assert [path.name for path in tmp_path.iterdir()] == ["mine.csv"]
