"""From what a user types to a party's short name."""

import re
from difflib import get_close_matches

from duckdb import DuckDBPyConnection

from parliament_assets.chamber.tweede_kamer import tweede_kamer
from parliament_assets.errors import ParliamentError
from parliament_assets.folding import fold


def find_party(db: DuckDBPyConnection, text: str) -> str:
    """The short name of a party that has voted, given that name, its full name or a known spelling, in any case."""
    voted = voting_parties(db)
    if text in voted:
        return text
    if not voted:
        raise ParliamentError("The warehouse holds no votes yet. Run `parliament build`.")
    names = {folded(spelling): party for spelling, party in party_spellings(db, voted).items()}
    # GL-PvdA is GroenLinks-PvdA.
    in_parts = "".join(names.get(folded(part), part) for part in re.split(r"[-/ ]", text))
    if party := names.get(folded(text)) or names.get(folded(in_parts)):
        if party not in voted:
            raise ParliamentError(f"{party} cast no vote in the quarters that are built.")
        return party
    close = get_close_matches(folded(text), [name for name in names if names[name] in voted], n=1)
    hint = f" Did you mean {names[close[0]]}?" if close else ""
    raise ParliamentError(f"No party is called {text!r}.{hint} The parties are {', '.join(voted)}.")


def voting_parties(db: DuckDBPyConnection) -> list[str]:
    return [party for (party,) in db.sql("select distinct party from party_votes order by all").fetchall()]


def party_spellings(db: DuckDBPyConnection, voted: list[str]) -> dict[str, str]:
    """The short name for each short name, full name and known spelling."""
    known: dict[str, str] = dict(db.sql("select party, coalesce(name, party) from parties").fetchall())
    spellings = {spelling: party for spelling, party in tweede_kamer().spellings.items() if party in known}
    return spellings | {name: party for party, name in known.items()} | {party: party for party in (*known, *voted)}


def folded(name: str) -> str:
    """Without capitals, accents, spaces or punctuation."""
    return "".join(filter(str.isalnum, fold(name)))
