"""The recent motions that read clearly alone, and how much alike they are."""

import re
from datetime import date, timedelta
from typing import NamedTuple

import numpy as np
from duckdb import DuckDBPyConnection

from parliament_assets.compass.geometry.choices import Floats
from parliament_assets.compass.votes import among, packed
from parliament_assets.site.guide.wording import Statement, clear_statement
from parliament_assets.warehouse.vectors import to_matrix

MOST_READ, MOST_DAYS = 3000, 730  # about a year of the Kamer; a thin record goes back further
MOST_CANDIDATES = 400

# Of several votes on one case or on one request, the last says where the parties stand.
RECENT = f"""
    with latest as (
        select motion_id, date, day_order, title, seats_for, seats_against, is_adopted
        from motions
        where kind = 'motion' and date >= $first_day
        qualify row_number() over (partition by coalesce(case_id, motion_id) order by date desc, day_order desc) = 1
    ),
    contested as (
        from latest anti join recurrences on earlier_id = latest.motion_id
        where is_adopted is not null and seats_for != 0 and seats_against != 0
        order by date desc, day_order desc, motion_id limit {MOST_READ}
    )
    select motion_id, date, title, body, topic_id, count_motions, words,
        motion_id in (select motion_id from recurrences)
    from contested left join motion_texts using (motion_id) left join motion_topics using (motion_id)
    left join topics using (topic_id)
    order by date desc, day_order desc, motion_id"""
NAMES = "select party from party_names union select mp_name from mp_metadata where mp_name is not null"
VECTORS = f"select motion_id, vector from embeddings where window_id >= $window_id and {among('motion_ids')}"


class Candidate(NamedTuple):
    motion_id: str
    date: date
    statement: Statement
    topic_id: int | None
    topic_size: int | None
    topic_words: list[str] | None  # a request without any of them leaves its subject unsaid
    is_repeated: bool  # it was asked before, so it is about more than one debate


class KnownNames:
    """Of parties and members. A reader who sees one answers for or against the sender."""

    def __init__(self, db: DuckDBPyConnection) -> None:
        self._words = {name.split()[-1] for (name,) in db.sql(NAMES).fetchall() if name.strip()}

    def occur_in(self, text: str) -> bool:
        return not self._words.isdisjoint(re.findall(r"\w+", text) + re.findall(r"\w+(?:-\w+)+", text))


def read_candidates(db: DuckDBPyConnection, last_day: date, names: KnownNames) -> list[Candidate]:
    """The latest first."""
    recent = db.execute(RECENT, {"first_day": last_day - timedelta(MOST_DAYS)}).fetchall()
    found = []
    for motion_id, day, title, body, *facts in recent:
        if (statement := clear_statement(title, body)) and not names.occur_in(statement.text):
            found.append(Candidate(motion_id, day, statement, *facts))
            if len(found) == MOST_CANDIDATES:
                break
    return found


def likeness(db: DuckDBPyConnection, candidates: list[Candidate]) -> Floats:
    """For each pair, 0 on other subjects, 1 or more on one topic, and infinite if they may ask the same."""
    topics = np.array([-1 - row if one.topic_id is None else one.topic_id for row, one in enumerate(candidates)])
    shared = _shared_words([one.statement.subject for one in candidates])
    alike = (topics[:, None] == topics) + shared + _closeness(db, candidates)
    return np.asarray(np.where(shared > 0.5, np.inf, alike))


def _shared_words(stems: list[set[str]]) -> Floats:
    """How much of the shorter request is in the other, apart from what is done: to raise a tax is to lower it."""
    columns = {stem: column for column, stem in enumerate(sorted(set().union(*stems)))}
    has = np.zeros((len(stems), len(columns)))
    for row, own in enumerate(stems):
        has[row, [columns[stem] for stem in own]] = 1
    weights = np.log((len(stems) + 1) / has.sum(0))
    totals, repeated = has @ weights, has.sum(0) > 1
    common = (has[:, repeated] * weights[repeated]) @ has[:, repeated].T
    smaller = np.minimum(totals[:, None], totals)
    return np.asarray(np.divide(common, smaller, out=np.ones_like(common), where=smaller > 0).round(6))


def _closeness(db: DuckDBPyConnection, candidates: list[Candidate]) -> Floats:
    """Of the text vectors, by how far a pair stands out from all pairs, so that any embedder serves."""
    rows = {one.motion_id: row for row, one in enumerate(candidates)}
    values = {"window_id": str(candidates[-1].date.year), "motion_ids": packed(rows)}
    found = db.sql(VECTORS, params=values).to_arrow_table().sort_by("motion_id")
    closeness = np.zeros((len(rows), len(rows)))
    if len(found) > 2:
        vectors = to_matrix(found["vector"]).astype(np.float64)
        vectors -= vectors.mean(0)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9
        cosines, at = vectors @ vectors.T, [rows[motion_id] for motion_id in found["motion_id"].to_pylist()]
        spread = cosines[np.triu_indices(len(at), 1)].std() + 1e-9
        closeness[np.ix_(at, at)] = (cosines / spread / 2 - 1).clip(0, 2)
    return closeness.round(2)
