"""The names that a party had before or after a rename or merger."""

from duckdb import DuckDBPyConnection

from parliament_assets.compass.lineage import read_lineage
from parliament_assets.queries.parties import find_party
from parliament_assets.queries.within import select_within


def all_names(db: DuckDBPyConnection, party: str) -> list[str]:
    lineage = read_lineage(db)
    names = {party, *(name for link in lineage.links for name in (link.predecessor, link.successor))}
    return lineage.selves(party, names)


def remark_on_names(db: DuckDBPyConnection, text: str, window: str | int | None) -> str | None:
    """The tables count per name, so say which of the party's votes in the period they leave out."""
    party = find_party(db, text)
    if len(names := all_names(db, party)) == 1:
        return None
    query = """
        select party, min(date) as since, max(date) from party_votes
        where party in (select unnest($names::varchar[])) group by party order by since, party"""
    spans = {name: f"from {first} to {last}" for name, first, last in select_within(db, window, query, names=names)}
    own = spans.pop(party, None)
    if not spans:
        return None
    counted = f"{party} voted under that name {own}" if own else f"{party} cast no vote under that name in this period"
    return f"{counted}. Not counted: its votes {' and '.join(f'as {name} {span}' for name, span in spans.items())}."
