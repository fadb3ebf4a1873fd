"""How the motions of parties and members fared."""

from typing import NamedTuple, Unpack

from duckdb import DuckDBPyConnection

from parliament_assets.queries.names import OF_PARTY, names_if_given
from parliament_assets.queries.selection import Selection, select
from parliament_assets.queries.within import select_within

TOTALS = """
    sum(count_submitted) as submitted, sum(count_adopted) as adopted, adopted / nullif(submitted, 0),
    sum(count_signed) as signed, sum(count_signed_adopted) as signed_adopted"""


class PartySuccess(NamedTuple):
    party: str
    count_submitted: int
    count_adopted: int
    success: float | None
    count_signed: int
    count_signed_adopted: int


class MemberSuccess(NamedTuple):
    mp_name: str | None
    party: str | None
    count_submitted: int
    count_adopted: int
    success: float | None
    count_signed: int
    count_signed_adopted: int
    mp_id: str


def party_success(
    db: DuckDBPyConnection, *, party: str | None = None, **selection: Unpack[Selection]
) -> list[PartySuccess]:
    """Those with the most adopted motions first."""
    query = f"""
        select latest_name, {TOTALS}
        from party_success
        inner join party_names using (party)
        where {OF_PARTY}
        group by latest_name
        order by adopted desc, submitted, latest_name"""
    return [
        PartySuccess(*row) for row in select_within(db, select(db, **selection), query, names=names_if_given(db, party))
    ]


def mp_success(
    db: DuckDBPyConnection, *, party: str | None = None, **selection: Unpack[Selection]
) -> list[MemberSuccess]:
    """Those with the most adopted motions first. A member who changed party has a row for each."""
    query = f"""
        select max(mp_name) as name, latest_name, {TOTALS}, mp_id
        from mp_success
        left join party_names using (party)
        where {OF_PARTY}
        group by mp_id, latest_name
        order by adopted desc, submitted, name, mp_id, latest_name"""
    return [
        MemberSuccess(*row)
        for row in select_within(db, select(db, **selection), query, names=names_if_given(db, party))
    ]


def count_unattributed(db: DuckDBPyConnection, **selection: Unpack[Selection]) -> int:
    """Decided motions that no party gets credit for, because the source does not say who submitted them."""
    query = """
        select count(distinct coalesce(case_id, motion_id))
        from motions
        where kind = 'motion' and is_adopted is not null and submitters[1].party is null"""
    return int(select_within(db, select(db, **selection), query)[0][0])
