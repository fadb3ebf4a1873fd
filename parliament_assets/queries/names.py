"""The names that a party had before or after a rename or merger."""

from duckdb import DuckDBPyConnection

from parliament_assets.compass.lineage import read_lineage
from parliament_assets.queries.parties import find_party
from parliament_assets.queries.phrases import Phrase, joined
from parliament_assets.queries.within import Selected, scope_of, select_within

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
    """Which other names the party's counts take in, which mergers they leave out, or that it did not vote then."""
    party = find_party(db, text)
    own = names_if_given(db, party) or []
    if len(names := all_names(db, party)) == 1:
        return _on_absence(db, party, own, window)
    query = """
        select party, first_day, last_day from party_names
        where list_contains($names, party) and first_day is not null order by first_day, party"""
    spans = {
        name: Phrase("names.span", party=name, first=first, last=last)
        for name, first, last in select_within(db, window, query, names=names)
    }
    remarks = []
    if spans.keys() & (set(own) - {party}):
        counted = (Phrase("names.as", span=span) for name, span in spans.items() if name in own)
        remarks.append(Phrase("names.counted", party=party, spans=joined("and", counted)))
    if merged := [span for name, span in spans.items() if name not in own]:
        remarks.append(Phrase("names.merged", party=party, spans=joined("and", merged)))
    return joined("space", remarks) or _on_absence(db, party, own, window)


def _on_absence(db: DuckDBPyConnection, party: str, own: list[str], window: Selected | str | int | None) -> str | None:
    """Else an empty answer would read as if the party had never voted that way."""
    scope = scope_of(db, window)
    query = """
        select min(first_day) as first, max(last_day) as last from party_names
        where list_contains($1, party) having first > $3 or last < $2"""
    found = db.execute(query, [own, scope.first_day, scope.last_day]).fetchall()
    return next((Phrase("names.absent", party=party, first=first, last=last) for first, last in found), None)
