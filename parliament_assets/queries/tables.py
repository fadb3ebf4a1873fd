"""Agreement, cohesion, rebels, controversy and polarization. A window is a period as `parse_period` reads it."""

from datetime import date
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from parliament_assets.errors import ParliamentError
from parliament_assets.queries.parties import find_party
from parliament_assets.queries.within import select_within


class Agreement(NamedTuple):
    party: str
    other_party: str
    count_alike: int
    count_votes: int
    agreement: float


def agreement(
    db: DuckDBPyConnection, party: str | None = None, other_party: str | None = None, *, window: str | None = None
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
    db: DuckDBPyConnection, party: str, other_party: str, *, window: str | None = None
) -> list[Disagreement]:
    """The votes in which one voted for and the other against, in order of date."""
    pair = _pair(db, party, other_party)
    query = """
        select
            motions.date, case_number, pro.party, contra.party, title, outcome,
            coalesce(pro.is_mistake or contra.is_mistake, false), motion_id, url
        from (select * from party_votes where vote = 'voor' and party in ($party, $other_party)) as pro
        inner join (select * from party_votes where vote = 'tegen' and party in ($party, $other_party)) as contra
            using (motion_id)
        inner join motions using (motion_id)
        order by motions.date, case_number, motion_id"""
    return [Disagreement(*row) for row in select_within(db, window, query, **pair)]


def _pair(db: DuckDBPyConnection, *names: str | None) -> dict[str, str | None]:
    party, other_party = (find_party(db, name) if name else None for name in names)
    if party and party == other_party:
        raise ParliamentError(f"Both parties are {party}. Name two different ones.")
    return {"party": party, "other_party": other_party}


class Cohesion(NamedTuple):
    party: str
    count_votes: int
    count_split: int
    rice: float


def cohesion(db: DuckDBPyConnection, *, window: str | None = None) -> list[Cohesion]:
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


def rebels(db: DuckDBPyConnection, *, party: str | None = None, window: str | None = None) -> list[Rebel]:
    """Members who voted against their party's line in their own name, the most frequent first."""
    query = """
        select
            max(mp_name) as name, party, sum(count_rebellions) as rebellions, sum(count_mistakes), sum(count_votes),
            rebellions / sum(count_votes) as rate, mp_id
        from mp_rebels
        where coalesce(party = $party, true)
        group by mp_id, party
        having rebellions > 0
        order by rebellions desc, rate desc, name, mp_id, party"""
    return [Rebel(*row) for row in select_within(db, window, query, party=party and find_party(db, party))]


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


def rebellions(db: DuckDBPyConnection, *, party: str | None = None, window: str | None = None) -> list[Rebellion]:
    """The votes behind `rebels`, in order of date."""
    query = """
        select motions.date, case_number, mp_name, party, vote, title, mp_id, motion_id, url
        from recorded_votes
        inner join motions using (motion_id)
        where is_rebellion and coalesce(party = $party, true)
        order by motions.date, case_number, motion_id, mp_name, mp_id"""
    return [Rebellion(*row) for row in select_within(db, window, query, party=party and find_party(db, party))]


class CloseVote(NamedTuple):
    date: date
    case_number: str | None
    seats_for: int
    seats_against: int
    controversy: float
    outcome: str | None
    title: str | None
    is_roll_call: bool | None
    motion_id: str
    url: str | None


def controversy(db: DuckDBPyConnection, *, window: str | None = None, limit: int | None = None) -> list[CloseVote]:
    """The closest votes first; equally close ones in order of date."""
    query = """
        select
            motions.date, case_number, motions.seats_for, motions.seats_against, controversy, outcome, title,
            is_roll_call, motion_id, url
        from motion_controversy
        inner join motions using (motion_id)
        order by controversy desc, motions.date, case_number, motion_id
        limit $limit"""
    return [CloseVote(*row) for row in select_within(db, window, query, limit=limit)]


class Polarization(NamedTuple):
    window_id: str
    count_votes: int
    polarization: float | None
    mean_controversy: float
    count_coalition_votes: int
    coalition_distance: float | None


def polarization(db: DuckDBPyConnection, *, window: str | None = None) -> list[Polarization]:
    """Per quarter. Of a quarter that the period cuts, `polarization` is still that of the whole quarter."""
    query = f"select {', '.join(Polarization._fields)} from window_polarization order by window_id"
    return [Polarization(*row) for row in select_within(db, window, query)]
