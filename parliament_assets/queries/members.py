"""From what a user types to a member."""

import re
from difflib import get_close_matches

from duckdb import DuckDBPyConnection

from parliament_assets.errors import ParliamentError
from parliament_assets.folding import fold

MOST_LISTED = 8
# Those who voted or submitted anything in the quarters that are built, with their last party.
MEMBERS = """
    with seen as (
        select mp_id, mp_name, party, window_id from mp_positions
        union all
        select mp_id, mp_name, party, window_id from mp_success
        union all
        select mp_id, mp_name, party, window_id from mp_rebels
    )
    select
        mp_id, coalesce(any_value(mp_names.mp_name), arg_max(seen.mp_name, window_id), mp_id) as name,
        arg_max(party, window_id), any_value(spellings)
    from seen left join mp_names using (mp_id)
    group by mp_id order by name, mp_id"""


class NoSuchMember(ParliamentError):
    """No name fits, as opposed to several."""


def find_member(db: DuckDBPyConnection, text: str) -> tuple[str, str]:
    """The id and name of the member with that id or spelling, else of the only one whose name holds all its words."""
    members, wanted = db.sql(MEMBERS).fetchall(), _words(text)
    found = (
        [member for member in members if member[0] == text.strip()]
        or [member for member in members if wanted and _words(member[1]) == wanted]
        or [member for member in members if wanted and wanted in map(_words, member[3] or ())]
        or [member for member in members if wanted and set(wanted) <= set(_words(member[1]))]
        or [
            member
            for member in members
            if wanted
            and set(wanted) <= set(_words(f"{member[1]} {member[2]}"))
            and set(wanted) & set(_words(member[1]))
        ]
    )
    if not found:
        for (name,) in db.sql("select mp_name from mp_names order by all").fetchall():
            if wanted and _words(name)[-len(wanted) :] == wanted:
                raise NoSuchMember(f"{name} neither voted nor submitted a motion in the quarters that are built.")
        names = {" ".join(_words(name)[at:]): name for _, name, _, _ in members for at in range(len(_words(name)))}
        close = get_close_matches(" ".join(wanted), names, n=1, cutoff=0.8)
        hint = f"Did you mean {names[close[0]]}?" if close else "`parliament compass --members` lists them."
        raise NoSuchMember(f"No member is called {text!r}. {hint}")
    if len(found) > 1:
        listed = "; ".join(f"{name} ({party}, {mp_id})" for mp_id, name, party, _ in found[:MOST_LISTED])
        raise ParliamentError(f"{text!r} fits {len(found)} members. Give the full name or the id, such as: {listed}.")
    return found[0][0], found[0][1]


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold(name))
