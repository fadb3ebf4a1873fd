"""Finds motions by free text: those that have all the words and, where they are few, those that come close."""

import logging
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple, Unpack

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection

from parliament_assets.compass.geometry.unit_vectors import Matrix
from parliament_assets.errors import ParliamentError
from parliament_assets.queries.hits import find_hits
from parliament_assets.queries.limits import check_limit
from parliament_assets.queries.motions import Motion, read_motions
from parliament_assets.queries.names import all_names
from parliament_assets.queries.parties import find_party, voting_parties
from parliament_assets.queries.periods import parse_period
from parliament_assets.queries.selection import Selection, between, select
from parliament_assets.queries.within import Selected
from parliament_assets.settings import Settings
from parliament_assets.similarity.calibration import Calibration
from parliament_assets.similarity.embedding.embedder import embedder_of
from parliament_assets.similarity.families import best_per_group, group_numbers, version_links
from parliament_assets.similarity.stored import stored_texts, text_model_of

log = logging.getLogger(__name__)
ENOUGH_MATCHES = 10  # if fewer votes have all the words, related ones are listed too
FEW_RELATED = 3
CLOSE_IN_MEANING = 0.55  # what a motion needs if it lacks the words, on the scale of `Calibration.meaning`
ENOUGH_WORDS = 0.5  # else the share of the words that it needs, the rare ones weighing more
NEAR_THE_BEST = 0.5  # either way, this share of the best score among them
UNDERSTOOD = 0.2  # the meaning that one vote with all the words must reach, for the others to go by theirs
LACKS_A_WORD = 0.8  # what is left of its score


class Match(NamedTuple):
    motion: Motion
    score: float
    words: list[str]  # those of the query that it has
    text_similarity: float | None  # to the query; None if either has no vector
    has_all_words: bool


class Matches(list[Match]):
    """The matches, with how many there are in all."""

    total: int  # votes that have all the words, each version of a motion counted
    is_cut: bool  # by the limit
    selected: Selected  # the votes that were searched
    remarks: list[str]  # how the words were read


def search(
    db: DuckDBPyConnection,
    settings: Settings,
    text: str,
    *,
    since: date | str | int | None = None,
    until: date | str | int | None = None,
    party: str | Sequence[str] | None = None,
    limit: int | None = 10,
    **selection: Unpack[Selection],
) -> Matches:
    """The best matches first, and of the versions of one motion only the best. A limit of 0 or None gives all.

    `since` and `until` are included, and may be any period, such as 2024 or 2025-Q2. `party` submitted or co-signed
    it, under any of its names, also across a merger.
    """
    most = check_limit(limit)
    selected = _select(db, since, until, party, selection)
    hits = find_hits(db, text, selected)
    found = Matches()
    found.total, found.selected, found.remarks = int(hits.has_all.sum()), selected, hits.remarks

    is_widened = found.total < ENOUGH_MATCHES and bool(hits.subject)
    rows = np.flatnonzero(hits.is_allowed if is_widened else hits.has_all)
    has_all = hits.has_all[rows]
    cosines, meaning = _similarities(db, settings, hits.subject, hits.ids.take(rows))
    scores = (hits.scores[rows] + meaning.clip(0) / 2) / 1.5 * np.where(has_all, 1, LACKS_A_WORD)
    shares = hits.shares[rows]
    is_related = shares >= ENOUGH_WORDS
    # A vector that is far from all votes that have the words has misread them: nertsen are no artsen.
    is_close = (meaning >= CLOSE_IN_MEANING) & (not has_all.any() or meaning[has_all].max() >= UNDERSTOOD)
    # A vote with only a lesser word of the query owes its meaning to that word. It serves if there is little else.
    is_related |= is_close & ((shares == 0) | ((is_related & ~has_all).sum() < FEW_RELATED))
    is_related &= scores >= NEAR_THE_BEST * scores[is_related & ~has_all].max(initial=0)
    order = np.argsort(-scores.round(5), kind="stable")
    order = order[(has_all | is_related)[order]]
    ranked = hits.motion_ids(rows[order])
    best = order[best_per_group(np.arange(len(order)), group_numbers(ranked, version_links(db, ranked)))]
    found.is_cut = len(best) > most
    for at, motion in zip(best, read_motions(db, hits.motion_ids(rows[best[:most]])), strict=False):
        cosine = None if np.isnan(cosines[at]) else float(cosines[at])
        found.append(Match(motion, float(scores[at]), hits.words(rows[at]), cosine, bool(has_all[at])))
    return found


def _similarities(db: DuckDBPyConnection, settings: Settings, text: str, motion_ids: pa.Array) -> tuple[Matrix, Matrix]:
    """Per motion the plain cosine with the query and the calibrated one; NaN and 0 if either has no vector."""
    cosines, meaning = np.full(len(motion_ids), np.nan, dtype=np.float32), np.zeros(len(motion_ids), dtype=np.float32)
    model, width = text_model_of(db)
    if model is None or not (text and len(motion_ids)):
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
        ids, compared = zip(*((ids, calibration.compare(batch, query)) for ids, batch in stored_texts(db)), strict=True)
        places = pc.index_in(pa.concat_arrays(ids), motion_ids).fill_null(-1).to_numpy()
        cosines[places[places >= 0]], meaning[places[places >= 0]] = np.concatenate(compared, axis=1)[:, places >= 0]
    return cosines, meaning


def _select(
    db: DuckDBPyConnection,
    since: date | str | int | None,
    until: date | str | int | None,
    party: str | Sequence[str] | None,
    selection: Selection,
) -> Selected:
    """The selection, narrowed by the options that only a search has."""
    selected = select(db, **selection)
    if since or until:
        first = parse_period(db, str(since)).first_day if since else date.min
        last = parse_period(db, str(until)).last_day if until else date.max
        if first > last:
            raise ParliamentError(f"The period from {since} until {until} ends before it starts.")
        labels = [selected.label, f"from {first}" * bool(since), f"until {last}" * bool(until)]
        selected = between(db, selected, first, last)._replace(label=", ".join(filter(None, labels)))
    if party:
        voted = voting_parties(db)
        parties = [find_party(db, one) for one in ([party] if isinstance(party, str) else party)]
        names = [name for one in parties for name in all_names(db, one)]
        selected = select(db, within=selected, signer=[name for name in names if name in voted])
    return selected
