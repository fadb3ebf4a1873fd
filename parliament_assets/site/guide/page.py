"""What the guide's page loads."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import orjson
import pyarrow as pa
from duckdb import DuckDBPyConnection

from parliament_assets.compass.votes import among, packed
from parliament_assets.errors import ParliamentError
from parliament_assets.site.guide.audit import weaknesses
from parliament_assets.site.guide.candidates import KnownNames
from parliament_assets.site.guide.questions import FEWEST_ANSWERS, Guide, default_guide, edited_guide

log = logging.getLogger(__name__)
GUIDE_INPUTS = (
    *("embeddings", "motion_texts", "motion_topics", "motions", "mp_metadata", "party_lineage", "party_names"),
    *("party_positions", "party_votes", "recurrences", "topics", "window_words"),
)
ABOUT_LIST = "The voting guide's list (--guide-ids, PARLIAMENT_GUIDE_IDS)"
FACTS = f"""
    select motion_id, motions.window_id, date, kind, case_number, is_adopted, outcome, body
    from motions left join motion_texts using (motion_id) where {among("ids")}"""


def check_list(db: DuckDBPyConnection, listed: str) -> None:
    """Raises an error unless all of an editor's list can be used."""
    try:
        _, problem = edited_guide(db, listed)
    except ParliamentError as error:
        problem = str(error)
    if problem:
        raise ParliamentError(f"{ABOUT_LIST} cannot be used. {problem} Give `none` for the default motions.")


@contextmanager
def guide_table(db: DuckDBPyConnection, listed: str | None) -> Iterator[None]:
    """For the while, `voting_guide` holds the guide as JSON."""
    db.register("voting_guide", pa.table({"guide": [orjson.dumps(guide_data(db, listed)).decode()]}))
    try:
        yield
    finally:
        db.unregister("voting_guide")


def guide_data(db: DuckDBPyConnection, listed: str | None) -> dict[str, Any]:
    guide = (listed and _edited_if_usable(db, listed)) or default_guide(db)
    parties, weights, names = guide.parties, guide.weights(), KnownNames(db)
    rows = db.sql(FACTS, params={"ids": packed(one.motion_id for one in guide.questions)}).to_arrow_table().to_pylist()
    facts = {row["motion_id"]: row for row in rows}
    motions = []
    for at, (motion_id, statement, ballots) in enumerate(guide.questions):
        body = facts[motion_id]["body"]
        shown = {
            "statement": statement.sentence,
            "is_official": statement.is_official,
            "body": None if not body or names.occur_in(body) else body,
            "votes": [ballot.vote for ballot in ballots],
            "voted_as": {name: one.voted_as for name, one in zip(parties.names, ballots, strict=True) if one.voted_as},
            "weights": None if weights is None else (weights[:, at].round(6) + 0).tolist(),
        }
        motions.append(facts[motion_id] | shown)
    places = parties.xy.round(4).tolist()  # JSON has null for NaN
    return {
        "is_edited": guide.is_edited,
        "fewest_answers": FEWEST_ANSWERS,
        "last_day": parties.last_day,
        "window_id": parties.window_id,
        "parties": [
            {"party": party, "seats": seats, "x": x, "y": y}
            for party, seats, (x, y) in zip(parties.names, parties.seats, places, strict=True)
        ],
        "motions": motions,
    }


def _edited_if_usable(db: DuckDBPyConnection, listed: str) -> Guide | None:
    """A fault in the list must not keep new votes from the other pages, so it is only logged."""
    try:
        guide, problem = edited_guide(db, listed)
    except ParliamentError as error:
        log.error("%s cannot be used, so the guide has its default motions. %s", ABOUT_LIST, error)
        return None
    if problem:
        log.error("%s is used in part. %s", ABOUT_LIST, problem)
    for weakness in weaknesses(guide):
        log.warning("%s has a weakness. %s", ABOUT_LIST, weakness)
    return guide
