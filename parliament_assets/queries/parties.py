"""From what a user types to a party's short name."""

from difflib import get_close_matches

from duckdb import DuckDBPyConnection

from parliament_assets.errors import ParliamentError


def find_party(db: DuckDBPyConnection, text: str) -> str:
    """The short name of a party that has voted, given that name, its full name or a known spelling, in any case."""
    voted = [party for (party,) in db.sql("select distinct party from party_votes order by all").fetchall()]
    names = {_folded(name): party for party, name in db.sql("select party, name from parties").fetchall() if name}
    names |= {_folded(party): party for party in voted}
    if text in voted:
        return text
    party = names.get(_folded(text))
    if party in voted:
        return str(party)
    if party:
        raise ParliamentError(f"{party} cast no vote in the quarters that are built.")
    if not voted:
        raise ParliamentError("The warehouse holds no votes yet. Run `parliament build`.")
    close = get_close_matches(_folded(text), [name for name in names if names[name] in voted], n=1)
    hint = f" Did you mean {names[close[0]]}?" if close else ""
    raise ParliamentError(f"No party is called {text!r}.{hint} The parties are {', '.join(voted)}.")


def _folded(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))
