"""How united parties were in roll calls, and the members who left their party's line."""

from datetime import date
from typing import NamedTuple, Unpack

from duckdb import DuckDBPyConnection

from parliament_assets.queries.motions import IN_ORDER
from parliament_assets.queries.names import OF_PARTY, names_if_given
from parliament_assets.queries.selection import Selection, select
from parliament_assets.queries.shares import ranked_by
from parliament_assets.queries.within import select_within


class Cohesion(NamedTuple):
    party: str
    count_votes: int
    count_split: int
    rice: float


def cohesion(db: DuckDBPyConnection, **selection: Unpack[Selection]) -> list[Cohesion]:
    """The Rice index of each party in roll calls, the least united first, then those with few roll calls."""
    query = f"""
        select latest_name, sum(count_votes) as votes, sum(count_split), weighted_avg(rice, count_votes) as mean_rice
        from party_cohesion
        inner join party_names using (party)
        group by latest_name
        order by {ranked_by("mean_rice", "votes")}, latest_name"""
    return [Cohesion(*row) for row in select_within(db, select(db, **selection), query)]


class Rebel(NamedTuple):
    mp_name: str | None
    party: str
    count_rebellions: int
    count_mistakes: int
    count_votes: int
    rebellion_rate: float
    mp_id: str
    count_days: int  # with a rebellion that was not on the Presidium's own business
    count_on_presidium: int


def rebels(db: DuckDBPyConnection, *, party: str | None = None, **selection: Unpack[Selection]) -> list[Rebel]:
    """Members who voted against their party's line in their own name, those who did so on most days first.

    One dispute can bring several votes in a day, and on the Presidium's own business the Speaker votes as its chair.
    """
    query = f"""
        select
            max(mp_name) as name, latest_name, sum(count_rebellions) as rebellions, sum(count_mistakes),
            sum(count_votes) as votes, rebellions / votes as rate, mp_id, sum(count_days) as days,
            sum(count_on_presidium) as on_presidium
        from mp_rebels
        inner join party_names using (party)
        where {OF_PARTY}
        group by mp_id, latest_name
        having rebellions > 0
        order by days desc, rebellions - on_presidium desc, {ranked_by("rate desc", "votes")}, name, mp_id"""
    return [Rebel(*row) for row in select_within(db, select(db, **selection), query, names=names_if_given(db, party))]


def count_mistakes(db: DuckDBPyConnection, *, party: str | None = None, **selection: Unpack[Selection]) -> int:
    """Members' votes against their party's line that count nowhere, because they were declared a mistake."""
    query = f"select count(*) from recorded_votes where is_mistake and vote != party_line and {OF_PARTY}"
    return int(select_within(db, select(db, **selection), query, names=names_if_given(db, party))[0][0])


class Rebellion(NamedTuple):
    date: date
    case_number: str | None
    mp_name: str | None
    party: str
    vote: str
    title: str | None
    mp_id: str
    motion_id: str
    url: str | None
    is_on_presidium: bool  # the Presidium's own business, on which the Speaker votes as its chair
    differs_from_declared: bool  # the recorded votes do not add up to the declared count, so this one may be wrong


def rebellions(db: DuckDBPyConnection, *, party: str | None = None, **selection: Unpack[Selection]) -> list[Rebellion]:
    """The votes behind `rebels`, in order of date."""
    query = f"""
        select
            motions.date, case_number, mp_name, party, vote, title, mp_id, motion_id, url,
            is_on_presidium, differs_from_declared is true
        from recorded_votes
        inner join motions using (motion_id)
        left join motion_controversy using (motion_id)
        where is_rebellion and {OF_PARTY}
        order by {IN_ORDER}, mp_name, mp_id"""
    return [
        Rebellion(*row) for row in select_within(db, select(db, **selection), query, names=names_if_given(db, party))
    ]
