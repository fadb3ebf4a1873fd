"""How united parties were in roll calls, and the members who left their party's line."""

from datetime import date
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from parliament_assets.queries.motions import IN_ORDER
from parliament_assets.queries.parties import find_party_if_given
from parliament_assets.queries.within import select_within


class Cohesion(NamedTuple):
    party: str
    count_votes: int
    count_split: int
    rice: float


def cohesion(db: DuckDBPyConnection, *, window: str | int | None = None) -> list[Cohesion]:
    """The Rice index of each party in roll calls, the least united first."""
    query = """
        select party, sum(count_votes), sum(count_split), weighted_avg(rice, count_votes) as mean_rice
        from party_cohesion
        group by party
        order by mean_rice, party"""
    return [Cohesion(*row) for row in select_within(db, window, query)]


class Rebel(NamedTuple):
    mp_name: str | None
    party: str
    count_rebellions: int
    count_mistakes: int
    count_votes: int
    rebellion_rate: float
    mp_id: str


def rebels(db: DuckDBPyConnection, *, party: str | None = None, window: str | int | None = None) -> list[Rebel]:
    """Members who voted against their party's line in their own name, the most frequent first."""
    query = """
        select
            max(mp_name) as name, party, sum(count_rebellions) as rebellions, sum(count_mistakes), sum(count_votes),
            rebellions / sum(count_votes) as rate, mp_id
        from mp_rebels
        where $party is null or party = $party
        group by mp_id, party
        having rebellions > 0
        order by rebellions desc, rate desc, name, mp_id, party"""
    return [Rebel(*row) for row in select_within(db, window, query, party=find_party_if_given(db, party))]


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


def rebellions(db: DuckDBPyConnection, *, party: str | None = None, window: str | int | None = None) -> list[Rebellion]:
    """The votes behind `rebels`, in order of date."""
    query = f"""
        select motions.date, case_number, mp_name, party, vote, title, mp_id, motion_id, url
        from recorded_votes
        inner join motions using (motion_id)
        where is_rebellion and ($party is null or party = $party)
        order by {IN_ORDER}, mp_name, mp_id"""
    return [Rebellion(*row) for row in select_within(db, window, query, party=find_party_if_given(db, party))]
