"""From what a user types to a member who has a position."""

from duckdb import DuckDBPyConnection

from parliament_assets.errors import ParliamentError

MOST_LISTED = 8


def find_member(db: DuckDBPyConnection, text: str) -> tuple[str, str]:
    """The id and name of the member with that id or name, else of the only one whose name holds all its words."""
    query = r"""
        with members as (
            select mp_id, coalesce(arg_max(mp_name, window_id), mp_id) as name, arg_max(party, window_id) as party,
                regexp_extract_all(lower(strip_accents(name)), '[\pL\pN]+') as words
            from mp_positions group by mp_id
        )
        select mp_id, name, party
        from members, (select regexp_extract_all(lower(strip_accents($1)), '[\pL\pN]+') as wanted)
        where mp_id = $1 or (len(wanted) > 0 and list_has_all(words, wanted))
        qualify rank() over (order by mp_id = $1 desc, words = wanted desc) = 1
        order by name, mp_id"""
    found = db.execute(query, [text.strip()]).fetchall()
    if not found:
        raise ParliamentError(
            f"No member with a position is called {text!r}. `parliament compass --members` lists them."
        )
    if len(found) > 1:
        listed = "; ".join(f"{name} ({party}, {mp_id})" for mp_id, name, party in found[:MOST_LISTED])
        raise ParliamentError(f"{text!r} fits {len(found)} members. Give the full name or the id, such as: {listed}.")
    return found[0][0], found[0][1]
