"""The motions nearest to one, over all years."""

from typing import NamedTuple

import numpy as np
from duckdb import DuckDBPyConnection

from parliament_assets.compass.lineage import read_lineage
from parliament_assets.errors import ParliamentError
from parliament_assets.queries.limits import check_limit
from parliament_assets.queries.motions import Motion, find_motion, read_motions
from parliament_assets.similarity.families import best_per_group, group_numbers, version_links
from parliament_assets.similarity.fusion import half_lengths
from parliament_assets.similarity.sides import SideChange, compare_sides
from parliament_assets.similarity.stored import read_fused

Scored = tuple[str, float, float | None, float | None]  # motion_id, score, text and vote similarity


class Relative(NamedTuple):
    motion: Motion
    score: float
    text_similarity: float | None  # None if either motion lacks that half
    vote_similarity: float | None
    changed_sides: list[SideChange]  # from the earlier of the two votes to the later
    count_parties_compared: int


class Similar(NamedTuple):
    motion: Motion
    vote_weight: float
    has_text: bool
    has_votes: bool
    relatives: list[Relative]  # the nearest first


def similar(
    db: DuckDBPyConnection, motion: str, *, vote_weight: float | None = None, limit: int = 10, earlier: bool = False
) -> Similar:
    """`vote_weight` runs from 0, text alone, to 1, votes alone; by default it is the one that was built with.

    With `earlier`, only motions from before its day are listed.
    """
    if vote_weight is not None and not 0 <= vote_weight <= 1:
        raise ParliamentError(f"The vote weight must be from 0 (text alone) to 1 (votes alone), not {vote_weight}.")
    check_limit(limit)
    [own] = read_motions(db, [find_motion(db, motion)])
    query = "select vote_weight, has_text, has_votes from internal.fused_embeddings where motion_id = $1"
    if not (fused := db.sql(query, params=[own.motion_id]).fetchall()):
        raise ParliamentError(f"The vectors of {motion} have not been built yet. Run `parliament build`.")
    [(built_weight, has_text, has_votes)] = fused
    weight = built_weight if vote_weight is None else vote_weight
    scored: list[Scored] = []
    if weight == built_weight and not earlier:
        scored = db.sql(
            """select neighbor_id, score, text_similarity, vote_similarity from related_motions
            where motion_id = $1 and neighbor_id in (select motion_id from motions) order by rank""",
            params=[own.motion_id],
        ).fetchall()[:limit]
    if len(scored) < limit and ((has_text and weight < 1) or (has_votes and weight > 0)):
        scored = _nearest(db, own, weight, limit, earlier)
    return Similar(own, weight, has_text, has_votes, _relatives(db, own, scored))


def _nearest(db: DuckDBPyConnection, own: Motion, weight: float, limit: int, earlier: bool) -> list[Scored]:
    """One row of `related_motions`, as it would be under this weight."""
    fused = read_fused(db)
    row = fused.motion_ids.index(own.motion_id)
    has_votes, has_text = fused.vote_lengths > 0, fused.text_lengths > 0
    votes, texts = (
        (half @ half[row] / np.where(lengths * lengths[row] > 0, lengths * lengths[row], np.nan)).clip(-1, 1)
        for half, lengths in zip(fused.halves(), (fused.vote_lengths, fused.text_lengths), strict=True)
    )
    vote_lengths, text_lengths = half_lengths(has_votes, has_text, weight)
    scores = np.nan_to_num(votes) * vote_lengths * vote_lengths[row]
    scores += np.nan_to_num(texts) * text_lengths * text_lengths[row]

    families = group_numbers(fused.motion_ids, version_links(db))
    before = db.sql("select motion_id from motions where date < $1 or not $2", params=[own.date, earlier]).fetchall()
    allowed = {motion_id for (motion_id,) in before}
    eligible = np.array([motion_id in allowed for motion_id in fused.motion_ids]) & (families != families[row])
    eligible &= has_text & (vote_lengths + text_lengths > 0)
    # Many motions split the chamber in just the same way, so on votes alone the text breaks the ties.
    order = np.lexsort((-np.nan_to_num(texts), -scores.round(5))) if weight == 1 else np.argsort(-scores, kind="stable")
    return [
        (fused.motion_ids[at], float(scores[at]), _or_none(texts[at]), _or_none(votes[at]))
        for at in best_per_group(order[eligible[order]], families)[:limit]
    ]


def _or_none(cosine: np.float32) -> float | None:
    return None if np.isnan(cosine) else float(cosine)


def _relatives(db: DuckDBPyConnection, own: Motion, scored: list[Scored]) -> list[Relative]:
    motion_ids = [motion_id for motion_id, *_ in scored]
    votes: dict[str, dict[str, str]] = {motion_id: {} for motion_id in (own.motion_id, *motion_ids)}
    query = """select motion_id, party, vote from party_votes
        where motion_id in (select unnest($1::varchar[])) order by party_size desc, party"""
    for motion_id, party, vote in db.sql(query, params=[list(votes)]).fetchall():
        votes[motion_id][party] = vote
    lineage, relatives = read_lineage(db), []
    for other, (_, score, text, vote_similarity) in zip(read_motions(db, motion_ids), scored, strict=True):
        first, second = (other, own) if other.date < own.date else (own, other)
        sides = compare_sides(votes[first.motion_id], votes[second.motion_id], lineage)
        relatives.append(Relative(other, score, text, vote_similarity, *sides))
    return relatives
