"""Finds motions by free text: by the words themselves, and by the text vectors for what is said in other words."""

import logging
from datetime import date
from typing import Any, NamedTuple

import numpy as np
from duckdb import DuckDBPyConnection

from parliament_assets.compass.geometry.unit_vectors import Matrix
from parliament_assets.errors import ParliamentError
from parliament_assets.queries.limits import check_limit
from parliament_assets.queries.matching import word_pattern
from parliament_assets.queries.motions import LATEST_FIRST, Motion, read_motions
from parliament_assets.queries.names import all_names
from parliament_assets.queries.parties import find_party
from parliament_assets.queries.periods import parse_period
from parliament_assets.settings import Settings
from parliament_assets.similarity.calibration import Calibration
from parliament_assets.similarity.embedding.embedder import embedder_of
from parliament_assets.similarity.embedding.ngrams import words_of
from parliament_assets.similarity.families import best_per_group, group_numbers, version_links
from parliament_assets.similarity.stored import text_batches, text_model_of

log = logging.getLogger(__name__)
MAX_WORDS = 16  # that are looked for as they are; the vector takes all
CLOSE_IN_MEANING = 0.55  # what a motion needs if it lacks the words, on the scale of `Calibration.meaning`
ENOUGH_WORDS = 0.5  # else the share of the words that it needs, the rare ones weighing more
IN_BODY_ONLY = 0.7  # what a word counts for if the title does not have it
OUTCOMES = {
    **dict.fromkeys(["adopted", "aangenomen"], "is_adopted"),
    **dict.fromkeys(["rejected", "verworpen"], "not is_adopted"),
    **dict.fromkeys(["tied", "gestaakt"], "outcome = 'gestaakt'"),
    "undecided": "is_adopted is null and outcome is distinct from 'gestaakt'",
}


class Match(NamedTuple):
    motion: Motion
    score: float
    words: list[str]  # those of the query that its title or text has
    text_similarity: float | None  # to the query; None if either has no vector


def search(
    db: DuckDBPyConnection,
    settings: Settings,
    text: str,
    *,
    since: date | str | int | None = None,
    until: date | str | int | None = None,
    party: str | None = None,
    outcome: str | None = None,
    limit: int = 10,
) -> list[Match]:
    """The best matches first, and of the versions of one motion only the best.

    `since` and `until` are included, and may be any period, such as 2024 or 2025-Q2. `party` submitted or co-signed
    it, under any of its names. `outcome` is adopted, rejected, tied or undecided.
    """
    text = text.encode(errors="replace").decode()
    if not (words := list(dict.fromkeys(words_of(text)))[:MAX_WORDS]):
        raise ParliamentError("Give at least one word of two letters or more to search for.")
    limit = check_limit(limit)
    condition, params = _filters(db, since, until, party, outcome)
    looks = ", ".join(
        f"""case when regexp_matches(title, $word{at}) then 1
            when regexp_matches(text, $word{at}) then {IN_BODY_ONLY} else 0 end::float as word{at}"""
        for at in range(len(words))
    )
    found = db.sql(
        f"""select motion_id, ({condition}) is true as is_wanted, {looks}
        from motions left join motion_texts using (motion_id) order by {LATEST_FIRST}""",
        params=params | {f"word{at}": word_pattern(word) for at, word in enumerate(words)},
    ).to_arrow_table()
    motion_ids = found["motion_id"].to_pylist()
    has_word = np.column_stack([column.to_numpy() for column in found.columns[2:]])
    rarity = np.log((len(motion_ids) + 2) / ((has_word > 0).sum(axis=0) + 1))
    cosines, meaning = _similarities(db, settings, text, motion_ids)
    is_match = ((has_word > 0) @ rarity >= ENOUGH_WORDS * rarity.sum()) | (meaning >= CLOSE_IN_MEANING)
    scores = (has_word @ rarity / rarity.sum() + meaning.clip(0) / 2) / 1.5
    order = np.argsort(-scores.round(5), kind="stable")
    order = order[(is_match & found["is_wanted"].to_numpy())[order]]
    best = best_per_group(order, group_numbers(motion_ids, version_links(db)))[:limit]
    return [
        Match(
            motion,
            float(scores[at]),
            [word for word, weight in zip(words, has_word[at], strict=True) if weight],
            None if np.isnan(cosines[at]) else float(cosines[at]),
        )
        for at, motion in zip(best, read_motions(db, [motion_ids[at] for at in best]), strict=True)
    ]


def _similarities(
    db: DuckDBPyConnection, settings: Settings, text: str, motion_ids: list[str]
) -> tuple[Matrix, Matrix]:
    """Per motion the plain cosine with the query and the calibrated one; NaN and 0 if either has no vector."""
    cosines, meaning = np.full(len(motion_ids), np.nan, dtype=np.float32), np.zeros(len(motion_ids), dtype=np.float32)
    model, width = text_model_of(db)
    if model is None:
        return cosines, meaning
    try:
        [query] = embedder_of(db, settings, model).embed_query(text)
        if len(query) != width:
            raise ParliamentError(f"The embedder gave a vector {len(query)} wide; those stored are {width} wide.")
    except ParliamentError as error:
        log.warning("Searching by the words alone. %s", error)
        return cosines, meaning
    if query.any():
        calibration = Calibration.read(db)
        for rows, vectors in text_batches(db, motion_ids):
            cosines[rows], meaning[rows] = calibration.compare(vectors, query)
    return cosines, meaning


def _filters(
    db: DuckDBPyConnection,
    since: date | str | int | None,
    until: date | str | int | None,
    party: str | None,
    outcome: str | None,
) -> tuple[str, dict[str, Any]]:
    first = parse_period(db, str(since)).first_day if since else date.min
    last = parse_period(db, str(until)).last_day if until else date.max
    if first > last:
        raise ParliamentError(f"The period from {since} until {until} ends before it starts.")
    conditions = ["date between $first and $last"]
    params: dict[str, Any] = {"first": first, "last": last}
    if outcome:
        if outcome.lower() not in OUTCOMES:
            raise ParliamentError(f"{outcome!r} is not an outcome. Choose adopted, rejected, tied or undecided.")
        conditions.append(OUTCOMES[outcome.lower()])
    if party:
        conditions.append("list_has_any([submitter.party for submitter in submitters], $parties)")
        params["parties"] = all_names(db, find_party(db, party))
        query = (
            "select count(*) filter (submitters[1].party is null), count(*) from motions where date between $1 and $2"
        )
        [(unknown, total)] = db.sql(query, params=[first, last]).fetchall()
        if unknown:
            log.warning(
                "The source names no submitting party for %d of these %d votes; they are left out.", unknown, total
            )
    return " and ".join(conditions), params
