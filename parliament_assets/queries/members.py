"""From what a user types to a member who has a position."""

import re

from duckdb import DuckDBPyConnection

from parliament_assets.errors import ParliamentError
from parliament_assets.folding import fold

MOST_LISTED = 8


def find_member(db: DuckDBPyConnection, text: str) -> tuple[str, str]:
    """The id and name of the member with that id or spelling, else of the only one whose name holds all its words."""
    query = """
        select mp_id, coalesce(arg_max(mp_name, window_id), mp_id) as name, arg_max(party, window_id),
            any_value(spellings)
        from mp_positions left join (select mp_id, spellings from mp_names) using (mp_id)
        group by mp_id order by name, mp_id"""
    members, wanted = db.sql(query).fetchall(), _words(text)
    found = (
        [member for member in members if member[0] == text.strip()]
        or [member for member in members if wanted and _words(member[1]) == wanted]
        or [member for member in members if wanted and wanted in map(_words, member[3] or ())]
        or [member for member in members if wanted and set(wanted) <= set(_words(member[1]))]
    )
    if not found:
        raise ParliamentError(
            f"No member with a position is called {text!r}. `parliament compass --members` lists them."
        )
    if len(found) > 1:
        listed = "; ".join(f"{name} ({party}, {mp_id})" for mp_id, name, party, _ in found[:MOST_LISTED])
        raise ParliamentError(f"{text!r} fits {len(found)} members. Give the full name or the id, such as: {listed}.")
    return found[0][0], found[0][1]


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold(name))
