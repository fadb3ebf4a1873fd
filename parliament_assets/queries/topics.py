"""The topics, and each party's support per topic."""

from difflib import get_close_matches
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from parliament_assets.errors import ParliamentError
from parliament_assets.folding import with_any_accents
from parliament_assets.queries.names import OF_PARTY, names_if_given
from parliament_assets.queries.parties import folded
from parliament_assets.queries.shares import ranked_by
from parliament_assets.queries.within import select_within

SUGGESTIONS = 3  # by spelling, and as many by titles


class Topic(NamedTuple):
    topic_id: int
    name: str
    count_motions: int
    words: list[str]


def topics(db: DuckDBPyConnection, *, window: str | int | None = None) -> list[Topic]:
    """The largest in the period first."""
    require_topics(db)
    query = """
        select topic_id, name, count(*) as size, words
        from motion_topics
        inner join topics using (topic_id)
        group by topic_id, name, words
        order by size desc, topic_id"""
    return [Topic(*row) for row in select_within(db, window, query)]


def count_without_topic(db: DuckDBPyConnection, *, window: str | int | None = None) -> tuple[int, int]:
    """The votes that no topic fits, and all votes."""
    query = "select count(*) - count(topic_id), count(*) from motions left join motion_topics using (motion_id)"
    [(count, total)] = select_within(db, window, query)
    return count, total


class TopicSupport(NamedTuple):
    topic_id: int
    name: str
    party: str
    count_for: int
    count_votes: int
    support: float


def topic_support(
    db: DuckDBPyConnection, topic: str | int | None = None, *, party: str | None = None, window: str | int | None = None
) -> list[TopicSupport]:
    """The highest support first, then the rows with few votes."""
    require_topics(db)
    topic_id = None if topic is None else find_topic(db, str(topic))
    query = f"""
        select {", ".join(TopicSupport._fields)}
        from topic_support
        inner join topics using (topic_id)
        where ($topic_id is null or topic_id = $topic_id) and {OF_PARTY}
        order by {ranked_by("support desc", "count_votes")}, topic_id, party"""
    rows = select_within(db, window, query, topic_id=topic_id, names=names_if_given(db, party))
    return [TopicSupport(*row) for row in rows]


def find_topic(db: DuckDBPyConnection, text: str) -> int:
    """The topic with that number or name, else the one in which that word, or a word that it begins, ranks highest."""
    known, wanted = topics(db), folded(text)
    matches = [
        (folded(word) != wanted, rank, topic.topic_id)
        for topic in known
        for rank, word in enumerate([str(topic.topic_id), topic.name, *topic.words])
        if folded(word) == wanted or (rank and len(wanted) > 2 and folded(word).startswith(wanted))
    ]
    if not matches:
        former = db.execute("select name from topic_subjects where topic_id::varchar = $1", [wanted]).fetchall()
        if former:
            raise ParliamentError(
                f"Topic {wanted} ({former[0][0]}) was not found again in the last fit. "
                "`parliament topics` lists those that were."
            )
        near = _near(db, wanted, known)
        hint = f" Near it: {'; '.join(near)}." if near else ""
        raise ParliamentError(f"No topic has the number or word {text!r}.{hint} `parliament topics` lists them.")
    return min(matches)[-1]


def _near(db: DuckDBPyConnection, wanted: str, known: list[Topic]) -> list[str]:
    """The topics whose motions have the word in their title most often, then those with a word that looks like it."""
    if len(wanted) <= 2:
        return []
    query = """
        select topic_id from motion_topics inner join motions using (motion_id)
        where topic_id is not null and regexp_matches(title, $1, 'i')
        group by topic_id order by count(*) desc, topic_id limit $2"""
    near = [topic_id for (topic_id,) in db.execute(query, [with_any_accents(wanted), SUGGESTIONS]).fetchall()]
    owners = {folded(word): topic.topic_id for topic in reversed(known) for word in topic.words}
    alike = [word for word in owners if wanted in word] + get_close_matches(wanted, owners, cutoff=0.8)
    near += [owners[word] for word in alike[:SUGGESTIONS]]
    names = {topic.topic_id: topic.name for topic in known}
    return [f"{topic_id} ({names[topic_id]})" for topic_id in dict.fromkeys(near) if topic_id in names]


def require_topics(db: DuckDBPyConnection) -> None:
    if not db.sql("select 1 from topics limit 1").fetchall():
        raise ParliamentError("There are no topics yet. `parliament build` without --tables-only makes them.")
