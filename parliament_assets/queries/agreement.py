"""How often two parties voted alike, and where they did not."""

from datetime import date
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from parliament_assets.errors import ParliamentError
from parliament_assets.queries.motions import IN_ORDER
from parliament_assets.queries.parties import find_party_if_given
from parliament_assets.queries.within import select_within


class Agreement(NamedTuple):
    party: str
    other_party: str
    count_alike: int
    count_votes: int
    agreement: float


def agreement(
    db: DuckDBPyConnection, party: str | None = None, other_party: str | None = None, *, window: str | int | None = None
) -> list[Agreement]:
    """One pair, one party with each other, or each pair once; the most alike first."""
    pair = _pair(db, party or other_party, party and other_party)
    query = """
        select party, other_party, sum(count_alike), sum(count_votes), sum(count_alike) / sum(count_votes) as share
        from party_agreement
        where coalesce(party = $party, party < other_party) and coalesce(other_party = $other_party, true)
        group by all
        order by share desc, party, other_party"""
    return [Agreement(*row) for row in select_within(db, window, query, **pair)]


class Disagreement(NamedTuple):
    date: date
    case_number: str | None
    party_for: str
    party_against: str
    title: str | None
    outcome: str | None
    is_mistake: bool  # either party said afterwards that it had voted wrongly
    motion_id: str
    url: str | None


def party_disagreements(
    db: DuckDBPyConnection, party: str, other_party: str, *, window: str | int | None = None
) -> list[Disagreement]:
    """The votes in which one voted for and the other against, in order of date."""
    pair = _pair(db, party, other_party)
    query = f"""
        select
            motions.date, case_number, pro.party, contra.party, title, outcome,
            coalesce(pro.is_mistake or contra.is_mistake, false), motion_id, url
        from (select * from party_votes where vote = 'voor' and party in ($party, $other_party)) as pro
        inner join (select * from party_votes where vote = 'tegen' and party in ($party, $other_party)) as contra
            using (motion_id)
        inner join motions using (motion_id)
        order by {IN_ORDER}"""
    return [Disagreement(*row) for row in select_within(db, window, query, **pair)]


def _pair(db: DuckDBPyConnection, *names: str | None) -> dict[str, str | None]:
    party, other_party = (find_party_if_given(db, name) for name in names)
    if party and party == other_party:
        raise ParliamentError(f"Both parties are {party}. Name two different ones.")
    return {"party": party, "other_party": other_party}
