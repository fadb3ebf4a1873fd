import errno
import os
import sqlite3

import duckdb
import pytest

from parliament_assets.errors import ParliamentError, explaining_storage_errors
from parliament_assets.queries.controversy import controversy
from parliament_assets.queries.sql import only_reading
from parliament_assets_tests.support.ballots import ballot, modelled
from parliament_assets_tests.support.commands import parliament


@pytest.mark.parametrize("closed", [1, 2])
def test_a_closed_stream_stops_no_command(tmp_path, closed):
    (tmp_path / "votes.csv").write_text("actor,a,b,c\nA,1,0,1\nB,0,1,0\nC,1,1,0\n")
    arguments = ("scale", "votes.csv", "--min-votes", 1, "--out", "out.csv")
    parliament(tmp_path / "data", *arguments, preexec_fn=lambda: os.close(closed))
    assert len((tmp_path / "out.csv").read_text().splitlines()) == 4


def test_a_limit_may_be_of_any_size():
    assert len(controversy(modelled(ballot("a", "A+2 B-1")), limit=10**25)) == 1


@pytest.mark.parametrize(
    ("selected", "message"),
    [(" + ".join("1" * 990), "deep|depth"), ("'\udcff'", "not UTF-8"), ("interval '999999999 days' * 2", "too large")],
    ids=["deep", "bytes", "large"],
)
def test_an_outsize_query_gets_a_message(selected, message):
    with duckdb.connect() as db, pytest.raises(ParliamentError, match=message), only_reading(db, f"select {selected}"):
        db.execute(f"select {selected}").fetchall()


@pytest.mark.parametrize(
    ("error", "is_full"),
    [
        (OSError(errno.ENOSPC, os.strerror(errno.ENOSPC)), True),
        (sqlite3.OperationalError("database or disk is full"), True),
        (duckdb.IOException('IO Error: Could not write file "a": No space left on device'), True),
        (OSError(errno.EROFS, os.strerror(errno.EROFS)), False),
        (sqlite3.OperationalError("attempt to write a readonly database"), False),
        (duckdb.IOException('IO Error: Cannot open file "a": Permission denied'), False),
    ],
)
def test_a_full_disk_is_told_from_a_read_only_folder(error, is_full):
    with pytest.raises(ParliamentError) as raised, explaining_storage_errors():
        raise error
    assert ("disk full?" in str(raised.value), "read-only?" in str(raised.value)) == (is_full, not is_full)
