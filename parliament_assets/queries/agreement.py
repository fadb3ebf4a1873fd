"""How often two parties voted alike, and where they did not."""

from datetime import date
from typing import NamedTuple, Unpack

from duckdb import DuckDBPyConnection

from parliament_assets.errors import ParliamentError
from parliament_assets.queries.motions import IN_ORDER
from parliament_assets.queries.names import names_if_given
from parliament_assets.queries.selection import Selection, select
from parliament_assets.queries.shares import ranked_by
from parliament_assets.queries.within import select_within


class Agreement(NamedTuple):
    party: str
    other_party: str
    count_alike: int
    count_votes: int
    agreement: float


def agreement(
    db: DuckDBPyConnection, party: str | None = None, other_party: str | None = None, **selection: Unpack[Selection]
) -> list[Agreement]:
    """One pair, one party with each other, or each pair once; the most alike first, then those with few votes."""
    query = f"""
        select
            own.latest_name as name, others.latest_name as other_name, sum(count_alike) as alike,
            sum(count_votes) as votes, alike / votes as share
        from party_agreement
        inner join party_names as own using (party)
        inner join party_names as others on other_party = others.party
        where name != other_name
            and coalesce(list_contains($names::varchar[], name), name < other_name)
            and coalesce(list_contains($other_names::varchar[], other_name), true)
        group by name, other_name
        order by {ranked_by("share desc", "votes")}, name, other_name"""
    pair = _pair(db, party or other_party, party and other_party)
    return [Agreement(*row) for row in select_within(db, select(db, **selection), query, **pair)]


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
    db: DuckDBPyConnection, party: str, other_party: str, **selection: Unpack[Selection]
) -> list[Disagreement]:
    """The votes in which one voted for and the other against, in order of date."""
    pair = _pair(db, party, other_party)
    query = f"""
        select
            motions.date, case_number, pro.party, contra.party, title, outcome,
            coalesce(pro.is_mistake or contra.is_mistake, false), motion_id, url
        from party_votes as pro
        inner join party_votes as contra using (motion_id)
        inner join motions using (motion_id)
        where pro.vote = 'voor' and list_contains($names || $other_names, pro.party)
            and contra.vote = 'tegen' and list_contains($names || $other_names, contra.party)
            and list_contains($names, pro.party) != list_contains($names, contra.party)
        order by {IN_ORDER}"""
    return [Disagreement(*row) for row in select_within(db, select(db, **selection), query, **pair)]


def _pair(db: DuckDBPyConnection, party: str | None, other_party: str | None) -> dict[str, list[str] | None]:
    names, other_names = names_if_given(db, party), names_if_given(db, other_party)
    if names and names == other_names:
        raise ParliamentError(f"Both parties are {names[-1]}. Name two different ones.")
    return {"names": names, "other_names": other_names}
