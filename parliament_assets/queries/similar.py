"""The motions nearest to one, over all years."""

from typing import NamedTuple

import numpy as np
from duckdb import DuckDBPyConnection
from numpy.typing import NDArray

from parliament_assets.compass.geometry.unit_vectors import Matrix, unit_rows
from parliament_assets.errors import ParliamentError
from parliament_assets.queries.limits import check_limit
from parliament_assets.queries.motions import IN_ORDER, Motion, find_motion, read_motions
from parliament_assets.similarity.calibration import Calibration
from parliament_assets.similarity.closeness import CONTEXT_COLUMNS, CROWD_LEVEL, Contexts, bars_for_close, closeness
from parliament_assets.similarity.families import best_per_group, group_numbers, version_links
from parliament_assets.similarity.fusion import half_lengths
from parliament_assets.similarity.sides import VOTES, compare_sides
from parliament_assets.similarity.stored import places_in, read_vote_halves, text_batches
from parliament_assets.similarity.words import WordVectors
from parliament_assets.warehouse.reading import is_built

STORED = """
    select neighbor_id, score, text_similarity, vote_similarity, closeness, is_close is not false from related_motions
    where motion_id = $1 and neighbor_id in (select motion_id from motions) order by rank"""
COMPARED = f"""
    select motion_id, motions.date < $1 as is_earlier, {CONTEXT_COLUMNS}, {CROWD_LEVEL} as crowd_level,
        coalesce(words, []) as words, coalesce(word_weights, []) as word_weights
    from internal.fused_embeddings left join motions using (motion_id) left join text_neighbours using (motion_id)
    where has_votes or has_text order by motion_id"""


class SideChange(NamedTuple):
    party: str  # as it was called at the later vote
    earlier_party: str  # another name after a rename or merger
    earlier_vote: str
    later_vote: str


class Relative(NamedTuple):
    motion: Motion
    score: float
    text_similarity: float | None  # None if either motion lacks that half
    vote_similarity: float | None
    changed_sides: list[SideChange]  # from the earlier of the two votes to the later; only for a recurrence
    count_parties_compared: int
    voted_differently: list[SideChange]  # the same for any other relative, which may well ask something else
    is_recurrence: bool  # it asks the same, by the stricter bar of `recurrences.is_firm`
    closeness: float | None  # of the texts, by meaning and exact words


class Similar(NamedTuple):
    motion: Motion
    vote_weight: float
    has_text: bool
    has_votes: bool
    relatives: list[Relative]  # the nearest first
    needs_refresh: bool  # an older release built the warehouse: no list is cut short, and no recurrence is known


class _Scored(NamedTuple):
    motion_id: str
    score: float
    text_similarity: float | None
    vote_similarity: float | None
    closeness: float | None
    is_close: bool


def similar(
    db: DuckDBPyConnection,
    motion: str,
    *,
    vote_weight: float | None = None,
    limit: int = 10,
    earlier: bool = False,
    loose: bool = False,
) -> Similar:
    """`vote_weight` runs from 0, text alone, to 1, votes alone; by default it is the one that was built with.

    With `earlier`, only motions from before its day are listed. The list ends where no text is close any more,
    unless `loose` is set or it goes by votes alone.
    """
    if vote_weight is not None and not 0 <= vote_weight <= 1:
        raise ParliamentError(f"The vote weight must be from 0 (text alone) to 1 (votes alone), not {vote_weight}.")
    limit = check_limit(limit)
    [own] = read_motions(db, [find_motion(db, motion)])
    query = "select vote_weight, has_text, has_votes from internal.fused_embeddings where motion_id = $1"
    if not (fused := db.sql(query, params=[own.motion_id]).fetchall()):
        raise ParliamentError(f"The vectors of {motion} have not been built yet. Run `parliament build`.")
    [(built_weight, has_text, has_votes)] = fused
    weight = built_weight if vote_weight is None else vote_weight
    scored: list[_Scored] = []
    if weight == built_weight and not earlier:
        scored = [_Scored(*row) for row in db.sql(STORED, params=[own.motion_id]).fetchall()]
    needs_refresh = not is_built(db, "text_neighbours")
    has_ended = not loose and not all(hit.is_close for hit in scored)
    if len(scored) < limit and not has_ended and ((has_text and weight < 1) or (has_votes and weight > 0)):
        scored = _nearest(db, own, weight, limit, earlier, scored, has_words=not needs_refresh)
    shown = [hit for hit in scored if loose or hit.is_close][:limit]
    return Similar(own, weight, has_text, has_votes, _relatives(db, own, shown), needs_refresh)


def _nearest(
    db: DuckDBPyConnection,
    own: Motion,
    weight: float,
    limit: int,
    earlier: bool,
    stored: list[_Scored],
    has_words: bool,
) -> list[_Scored]:
    """Ranks all motions as `related_motions` ranks its candidates. Those that are stored stay at the head."""
    motion_ids, vote_halves, _ = read_vote_halves(db)
    motions = db.sql(COMPARED, params=[own.date]).to_arrow_table()
    row, rows = motion_ids.index(own.motion_id), np.arange(len(motion_ids))
    has_votes = np.count_nonzero(vote_halves, axis=1) > 0
    directions = unit_rows(vote_halves)
    votes = np.where(has_votes & has_votes[row], directions @ directions[row], np.nan).clip(-1, 1)
    cosines, texts, has_text = _text_similarities(db, motion_ids, own)
    if has_words:
        ones = np.full(len(rows), row)
        texts = closeness(texts, WordVectors.stored(motions).shared(ones, rows), Contexts.of(motions), ones, rows)
    texts[np.isnan(cosines)] = np.nan
    vote_lengths, text_lengths = half_lengths(has_votes, has_text, weight)
    scores = np.nan_to_num(votes) * vote_lengths * vote_lengths[row]
    scores += np.nan_to_num(texts) * text_lengths * text_lengths[row]
    is_close, families = np.full(len(rows), True), group_numbers(motion_ids, version_links(db))
    query = "select closenesses from text_neighbours where motion_id = $1"
    if weight < 1 and (nearest := db.sql(query, params=[own.motion_id]).fetchall()):
        count_versions = int(np.count_nonzero(has_text & (families == families[row]))) - 1
        crowds = motions["crowd_level"].to_numpy()[None]
        is_close = texts >= bars_for_close(np.array(nearest[0], dtype=np.float32), crowds, count_versions)[0]
        is_close |= np.isin(rows, places_in(motion_ids, list(_recurrences(db, own))))

    eligible = has_text & (vote_lengths + text_lengths > 0) & (families != families[row])
    eligible &= ~np.isin(families, families[places_in(motion_ids, [hit.motion_id for hit in stored])])
    if earlier:
        eligible &= motions["is_earlier"].to_numpy() == np.True_
    # Many motions split the chamber in just the same way, so on votes alone the text breaks the ties.
    order = np.lexsort((-np.nan_to_num(texts), -scores.round(5), ~is_close))
    found = [
        _Scored(
            motion_ids[at],
            float(scores[at]),
            _or_none(cosines[at]),
            _or_none(votes[at]),
            _or_none(texts[at]),
            bool(is_close[at]),
        )
        for at in best_per_group(order[eligible[order]], families)[:limit]
    ]
    return sorted(stored + found, key=lambda hit: not hit.is_close)


def _text_similarities(
    db: DuckDBPyConnection, motion_ids: list[str], own: Motion
) -> tuple[Matrix, Matrix, NDArray[np.bool_]]:
    """Per motion the plain cosine with this one (NaN if either lacks a text), its meaning, and whether it has one."""
    cosines, meaning = np.full(len(motion_ids), np.nan, dtype=np.float32), np.zeros(len(motion_ids), dtype=np.float32)
    has_text, calibration = np.zeros(len(motion_ids), dtype=bool), Calibration.read(db)
    found = db.sql("select vector from embeddings where motion_id = $1", params=[own.motion_id]).fetchall()
    for rows, vectors in text_batches(db, motion_ids):
        has_text[rows] = True
        if found:
            cosines[rows], meaning[rows] = calibration.compare(vectors, np.array(found[0][0], dtype=np.float32))
    return cosines.clip(-1, 1), meaning, has_text


def _or_none(cosine: np.float32) -> float | None:
    return None if np.isnan(cosine) else float(cosine)


def _recurrences(db: DuckDBPyConnection, own: Motion) -> dict[str, bool]:
    """The motions that ask the same as this one, each with its `is_firm`."""
    query = """select if(motion_id = $1, earlier_id, motion_id), is_firm from recurrences
        where $1 in (motion_id, earlier_id)"""
    return dict(db.sql(query, params=[own.motion_id]).fetchall())


def _relatives(db: DuckDBPyConnection, own: Motion, scored: list[_Scored]) -> list[Relative]:
    motion_ids = [hit.motion_id for hit in scored]
    query = f"select motion_id from motions where motion_id in (select unnest($1)) order by {IN_ORDER}, motion_id"
    in_order = [row[0] for row in db.sql(query, params=[[own.motion_id, *motion_ids]]).fetchall()]
    others, place = places_in(in_order, motion_ids), in_order.index(own.motion_id)
    sides = compare_sides(db, in_order, np.minimum(others, place), np.maximum(others, place))
    differences: list[list[SideChange]] = [[] for _ in scored]
    for pair, party, origin, before, after in zip(*sides[1:-1], strict=True):
        differences[pair].append(SideChange(sides.names[party], sides.names[origin], VOTES[before], VOTES[after]))
    recurrences = {motion_id for motion_id, is_firm in _recurrences(db, own).items() if is_firm}
    return [
        Relative(
            other,
            hit.score,
            hit.text_similarity,
            hit.vote_similarity,
            changed_sides=differing if hit.motion_id in recurrences else [],
            count_parties_compared=int(count),
            voted_differently=[] if hit.motion_id in recurrences else differing,
            is_recurrence=hit.motion_id in recurrences,
            closeness=hit.closeness,
        )
        for other, hit, differing, count in zip(
            read_motions(db, motion_ids), scored, differences, sides.count_compared, strict=True
        )
    ]
