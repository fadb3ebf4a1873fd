"""Votes whose split the compass does not predict, and the parties and topics that they involve most."""

from datetime import date
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from parliament_assets.queries.motions import IN_ORDER
from parliament_assets.queries.parties import find_party_if_given
from parliament_assets.queries.topics import require_topics
from parliament_assets.queries.within import select_within


class UnusualVote(NamedTuple):
    date: date
    case_number: str | None
    allies: list[str]
    allies_vote: str
    title: str | None
    mispredicted: list[str]
    count_parties: int
    surprise: float
    outcome: str | None
    motion_id: str
    url: str | None


def unusual_alliances(
    db: DuckDBPyConnection, *, party: str | None = None, window: str | int | None = None, limit: int | None = None
) -> list[UnusualVote]:
    """The most surprising first. With a party, those in which it voted against the prediction."""
    query = f"""
        select
            motions.date, case_number, allies, allies_vote, title, mispredicted, count_parties, surprise, outcome,
            motion_id, url
        from unusual_alliances
        inner join motions using (motion_id)
        where $party is null or list_contains(mispredicted, $party)
        order by surprise desc, {IN_ORDER}
        limit $limit"""
    return [
        UnusualVote(*row) for row in select_within(db, window, query, party=find_party_if_given(db, party), limit=limit)
    ]


class AlliedPair(NamedTuple):
    party: str
    other_party: str
    count_alliances: int
    count_votes: int
    share: float
    distance: float


def alliance_pairs(
    db: DuckDBPyConnection, *, party: str | None = None, window: str | int | None = None, limit: int | None = None
) -> list[AlliedPair]:
    """The pairs that were unusual allies most often."""
    query = f"""
        select {", ".join(AlliedPair._fields)}
        from alliance_pairs
        where $party is null or $party in (party, other_party)
        order by count_alliances desc, party, other_party
        limit $limit"""
    return [
        AlliedPair(*row) for row in select_within(db, window, query, party=find_party_if_given(db, party), limit=limit)
    ]


class UnusualTopic(NamedTuple):
    topic_id: int
    name: str
    count_unusual: int
    count_votes: int
    share: float


def alliance_topics(
    db: DuckDBPyConnection, *, window: str | int | None = None, limit: int | None = None
) -> list[UnusualTopic]:
    """The topics with the largest share of unusual votes first."""
    require_topics(db)
    query = f"""
        select {", ".join(UnusualTopic._fields)}
        from alliance_topics
        inner join topics using (topic_id)
        order by share desc, topic_id
        limit $limit"""
    return [UnusualTopic(*row) for row in select_within(db, window, query, limit=limit)]
