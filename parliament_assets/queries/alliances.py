"""Parties from both flanks against the middle, and coalition parties on opposite sides."""

from datetime import date
from typing import NamedTuple, Unpack

from duckdb import DuckDBPyConnection

from parliament_assets.queries.limits import check_limit
from parliament_assets.queries.names import names_if_given
from parliament_assets.queries.selection import Selection, select
from parliament_assets.queries.shares import ranked_by
from parliament_assets.queries.topics import require_topics
from parliament_assets.queries.within import select_within


class AllianceVote(NamedTuple):
    date: date
    case_number: str | None
    kind: str  # flanks or coalition
    parties: list[str]
    vote: str  # of `parties`
    title: str | None
    opponents: list[str]
    outcome: str | None
    motion_id: str
    url: str | None


class AllianceTopic(NamedTuple):
    topic_id: int
    name: str
    count_votes: int


class Alliance(NamedTuple):
    kind: str
    parties: list[str]
    opponents: list[str]  # the rest of the coalition; the flanks stand against the middle, and have none
    cabinet: str | None
    count_votes: int
    count_possible: int
    count_days: int
    first_day: date
    last_day: date
    topics: list[AllianceTopic]
    clearest: list[AllianceVote]


VOTES = """
    select
        motions.date, case_number, alliance_votes.kind, parties, vote, title, opponents, outcome, motion_id, url
    from alliance_votes
    inner join motions using (motion_id)"""


def alliances(
    db: DuckDBPyConnection, *, party: str | None = None, limit: int | None = None, **selection: Unpack[Selection]
) -> list[Alliance]:
    """Those of the flanks, then those in a coalition, each the most frequent first. A limit is shared by the two.

    With a party, those that it is one of the `parties` in. For that, a coalition's split is told from its side.
    """
    query = """
        select
            kind, parties, opponents, cabinet, count_votes, count_possible, count_days, first_day, last_day,
            (
                select list((topic_id, name, common.count_votes) order by common.count_votes desc, topic_id)
                from alliance_main_topics as common inner join topics using (topic_id)
                where common.alliance = alliances.alliance
            ),
            coalesce(  -- the examples are built with the topics
                (select list(motion_id order by rank) from alliance_examples where alliance = alliances.alliance),
                alliances.motion_ids[:3]
            )
        from alliances
        where $names::varchar[] is null or list_has_any(parties || opponents, $names)
        order by kind desc, count_votes desc, alliance"""
    names = names_if_given(db, party)
    rows = select_within(db, select(db, **selection), query, names=names)
    cited_ids = [motion_id for *_, motion_ids in rows for motion_id in motion_ids]
    cited = db.execute(f"{VOTES} where motion_id in (select unnest($1::varchar[]))", [cited_ids])
    votes = {(vote.kind, vote.motion_id): vote for vote in map(AllianceVote._make, cited.fetchall())}
    names_of, found = dict(db.sql("select party, names from party_names").fetchall()), []
    for kind, parties, opponents, *counts, topics, motion_ids in rows:
        sides = (opponents, parties) if set(names or ()) & set(opponents) else (parties, opponents)
        own = [name for party in sides[0] for name in names_of[party]]
        clearest = [_told_from(own, votes[kind, motion_id]) for motion_id in motion_ids]
        found.append(Alliance._make([kind, *sides, *counts, list(map(AllianceTopic._make, topics or ())), clearest]))
    return first_of_each_kind(found, limit)


def first_of_each_kind(found: list[Alliance], limit: int | None) -> list[Alliance]:
    """The two kinds take turns until the limit is reached, and keep their order."""
    kinds = [one.kind for one in found]
    by_turn = sorted(range(len(found)), key=lambda at: at - kinds.index(kinds[at]))
    return [found[at] for at in sorted(by_turn[: check_limit(limit)])]


def alliance_votes(
    db: DuckDBPyConnection, *, party: str | None = None, limit: int | None = None, **selection: Unpack[Selection]
) -> list[AllianceVote]:
    """The latest first, also those whose parties joined only once. With a party, those in which it was an ally."""
    query = f"""{VOTES}
        where $names::varchar[] is null or list_has_any(parties || if(cabinet is null, [], opponents), $names)
        order by motions.date desc, day_order desc, motion_id, alliance_votes.kind
        limit $limit"""
    names = names_if_given(db, party)
    return [
        _told_from(names, AllianceVote(*row))
        for row in select_within(db, select(db, **selection), query, names=names, limit=limit)
    ]


def _told_from(names: list[str] | None, vote: AllianceVote) -> AllianceVote:
    if set(names or ()).isdisjoint(vote.opponents):
        return vote
    return vote._replace(
        parties=vote.opponents, opponents=vote.parties, vote="tegen" if vote.vote == "voor" else "voor"
    )


class AlliedPair(NamedTuple):
    party: str
    other_party: str
    count_alliances: int
    count_votes: int
    share: float
    distance: float


def alliance_pairs(
    db: DuckDBPyConnection, *, party: str | None = None, limit: int | None = None, **selection: Unpack[Selection]
) -> list[AlliedPair]:
    """The parties of opposite flanks that stood together against the middle most often."""
    query = f"""
        select {", ".join(AlliedPair._fields)}
        from alliance_pairs
        where $names::varchar[] is null or list_has_any([party, other_party], $names)
        order by count_alliances desc, party, other_party
        limit $limit"""
    return [
        AlliedPair(*row)
        for row in select_within(db, select(db, **selection), query, names=names_if_given(db, party), limit=limit)
    ]


class UnusualTopic(NamedTuple):
    topic_id: int
    name: str
    count_unusual: int
    count_votes: int
    share: float
    count_coalition_splits: int


def alliance_topics(
    db: DuckDBPyConnection, *, limit: int | None = None, **selection: Unpack[Selection]
) -> list[UnusualTopic]:
    """The topics on which the flanks joined in the largest share of the contested votes, then those with few votes."""
    require_topics(db)
    query = f"""
        select {", ".join(UnusualTopic._fields)}
        from alliance_topics
        inner join topics using (topic_id)
        order by {ranked_by("share desc", "count_votes")}, topic_id
        limit $limit"""
    return [UnusualTopic(*row) for row in select_within(db, select(db, **selection), query, limit=limit)]
