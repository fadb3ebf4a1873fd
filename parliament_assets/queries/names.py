"""The names that a party had before or after a rename or merger."""

from duckdb import DuckDBPyConnection

from parliament_assets.compass.lineage import read_lineage
from parliament_assets.queries.parties import find_party
from parliament_assets.queries.phrases import Phrase, joined
from parliament_assets.queries.within import Selected, select_within

OF_PARTY = "($names::varchar[] is null or list_contains($names, party))"  # with `names_if_given` for $names


def all_names(db: DuckDBPyConnection, party: str) -> list[str]:
    lineage = read_lineage(db)
    names = {party, *(name for link in lineage.links for name in (link.predecessor, link.successor))}
    return lineage.selves(party, names)


def names_if_given(db: DuckDBPyConnection, text: str | None) -> list[str] | None:
    """The names that count as one party: those that it has had through renames alone."""
    if not text:
        return None
    [(names,)] = db.execute("select names from party_names where party = $1", [find_party(db, text)]).fetchall()
    return list(names)


def remark_on_names(db: DuckDBPyConnection, text: str, window: Selected | str | int | None) -> str | None:
    """Which other names the party's counts in the period take in, and which mergers they leave out."""
    party = find_party(db, text)
    if len(names := all_names(db, party)) == 1:
        return None
    query = """
        select party, first_day, last_day from party_names
        where list_contains($names, party) and first_day is not null order by first_day, party"""
    spans = {
        name: Phrase("names.span", party=name, first=first, last=last)
        for name, first, last in select_within(db, window, query, names=names)
    }
    own = names_if_given(db, party) or []
    remarks = []
    if spans.keys() & (set(own) - {party}):
        counted = (Phrase("names.as", span=span) for name, span in spans.items() if name in own)
        remarks.append(Phrase("names.counted", party=party, spans=joined("and", counted)))
    if merged := [span for name, span in spans.items() if name not in own]:
        remarks.append(Phrase("names.merged", party=party, spans=joined("and", merged)))
    return joined("space", remarks) or None
