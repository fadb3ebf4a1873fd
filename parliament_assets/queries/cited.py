"""The votes that an answer about positions points to."""

from datetime import date
from typing import NamedTuple

from duckdb import DuckDBPyConnection


class CitedVote(NamedTuple):
    motion_id: str
    date: date
    case_number: str | None
    title: str | None
    url: str | None


def cite(db: DuckDBPyConnection, motion_ids: list[str]) -> dict[str, CitedVote]:
    query = (
        "select motion_id, date, case_number, title, url from motions where motion_id in (select unnest($1::text[]))"
    )
    return {row[0]: CitedVote(*row) for row in db.execute(query, [motion_ids]).fetchall()}
