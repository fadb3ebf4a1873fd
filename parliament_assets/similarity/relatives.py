"""Builds `related_motions` and `recurrences`, and the tables that they are updated from."""

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from parliament_assets.compass.geometry.choices import Indices
from parliament_assets.similarity.candidates import CANDIDATES, Candidates, pair_products, update_candidates
from parliament_assets.similarity.closeness import bars_for_close, crowd_levels
from parliament_assets.similarity.families import group_numbers, version_links
from parliament_assets.similarity.neighbours import ranks_within
from parliament_assets.similarity.recurrence.pairs import recurrence_rows
from parliament_assets.similarity.statistics import current_statistics
from parliament_assets.similarity.stored import places_in, read_vote_halves

RELATIVES = 10


def build_relatives(db: DuckDBPyConnection) -> dict[str, pa.Table]:
    statistics = current_statistics(db)
    candidates = update_candidates(db, statistics)
    families = group_numbers(candidates.motions["motion_id"].to_pylist(), version_links(db))
    motions, _, rows, columns, scores = candidates
    return statistics.rows | {
        "text_neighbours": candidates.to_rows(),
        "related_motions": _related(db, candidates, families),
        "recurrences": recurrence_rows(motions, rows, columns, scores["request_scores"], families),
    }


def _related(db: DuckDBPyConnection, candidates: Candidates, families: Indices) -> pa.Table:
    """Ranks the candidates by text and votes together."""
    motions, _, rows, columns, scores = candidates
    fused_ids, votes, text_lengths = read_vote_halves(db)
    places = places_in(fused_ids, motions["motion_id"].to_pylist())
    # A motion that is not fused yet goes by its text.
    votes, text_lengths = np.pad(votes, ((0, 1), (0, 0)))[places], np.append(text_lengths, np.float32(1))[places]
    from_votes = pair_products(votes, rows, columns)
    score = (from_votes + text_lengths[rows] * text_lengths[columns] * scores["closenesses"]).clip(-1, 1)

    # Every motion has as many candidates, so the lists make a matrix.
    width = max(min(CANDIDATES, motions.num_rows - 1), 1)
    lists, count_versions = scores["closenesses"].reshape(-1, width), np.bincount(families)[families] - 1
    bars = bars_for_close(lists, crowd_levels(lists)[columns].reshape(-1, width), count_versions).ravel()
    is_close = (scores["closenesses"] >= bars) | (scores["request_scores"] > 0)
    order = np.argsort(-(score.round(5) + 3.0 * is_close).reshape(-1, width), kind="stable")
    order = (order + width * np.arange(len(order))[:, None]).ravel()
    order = order[families[rows[order]] != families[columns[order]]]
    versions = np.flatnonzero(count_versions[columns[order]])
    listed = rows[order[versions]] * len(families) + families[columns[order[versions]]]
    order = np.delete(order, np.delete(versions, np.unique(listed, return_index=True)[1]))
    ranks = ranks_within(rows[order])
    best = order[ranks <= RELATIVES]

    vote_lengths = np.linalg.norm(votes, axis=1)
    scale = vote_lengths[rows[best]] * vote_lengths[columns[best]]
    return pa.table(
        {
            "motion_id": motions["motion_id"].take(rows[best]),
            "neighbor_id": motions["motion_id"].take(columns[best]),
            "rank": ranks[ranks <= RELATIVES],
            "score": score[best],
            "text_similarity": scores["text_similarities"][best],
            "vote_similarity": pa.array((from_votes[best] / np.where(scale, scale, 1)).clip(-1, 1), mask=scale == 0),
            "closeness": scores["closenesses"][best],
            "is_close": is_close[best],
        }
    )
