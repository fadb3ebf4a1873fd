"""Builds `fused_embeddings` and `similarity_cache`."""

import logging
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from parliament_assets.compass.geometry.unit_vectors import unit_rows
from parliament_assets.progress import track
from parliament_assets.quarters import Quarter
from parliament_assets.settings import Settings
from parliament_assets.similarity.families import case_links, group_numbers
from parliament_assets.similarity.fusion import half_lengths
from parliament_assets.similarity.neighbours import nearest
from parliament_assets.similarity.stored import read_fused, text_model_of
from parliament_assets.warehouse.vectors import to_column, to_matrix

log = logging.getLogger(__name__)
NEIGHBOURS = 10
HALVES = """
    select motions.motion_id, motions.window_id, svd_vectors.vector, embeddings.motion_id is not null as has_text
    from motions
    left join svd_vectors
        on entity_type = 'motion' and entity_id = motions.motion_id and svd_vectors.window_id = motions.window_id
    left join embeddings on embeddings.motion_id = motions.motion_id and embeddings.window_id = motions.window_id
    where list_contains($1, motions.window_id)
    order by motions.window_id, motions.motion_id"""


def build_fused_embeddings(
    db: DuckDBPyConnection, settings: Settings, quarters: Sequence[Quarter]
) -> dict[str, pa.Table]:
    """The stored columns. The text half stays in `embeddings`, and the view scales it."""
    halves = db.sql(HALVES, params=[list(map(str, quarters))]).to_arrow_table()
    votes, total = unit_rows(to_matrix(halves["vector"], settings.dimensions)), halves.num_rows
    has_votes, has_text = np.count_nonzero(votes, axis=1) > 0, halves["has_text"].to_numpy()
    vote_lengths, text_lengths = half_lengths(has_votes, has_text, settings.vote_weight)
    if not (has_votes & has_text).all():
        log.info(
            "Of %d motions, %d lack a vote vector and %d a text vector, and are found by the other; %d lack both.",
            total,
            (has_text & ~has_votes).sum(),
            (has_votes & ~has_text).sum(),
            (~has_votes & ~has_text).sum(),
        )
    columns = {
        "motion_id": halves["motion_id"],
        "window_id": halves["window_id"],
        "vote_half": to_column(votes * vote_lengths[:, None]),
        "text_scale": text_lengths,
        "svd_dims": np.full(total, votes.shape[1]),
        "text_dims": np.full(total, text_model_of(db)[1]),
        "vote_weight": np.full(total, settings.vote_weight),
        "has_votes": has_votes,
        "has_text": has_text,
    }
    return {"fused_embeddings": pa.table(columns)}


def build_similarity_cache(db: DuckDBPyConnection, quarters: Sequence[Quarter]) -> dict[str, pa.Table]:
    tables = []
    for quarter in track(quarters, "Nearest motions per quarter", len(quarters)):
        fused, links = read_fused(db, str(quarter)), case_links(db, str(quarter))
        found = nearest(fused.vectors, NEIGHBOURS, groups=group_numbers(fused.motion_ids, links))
        motion_ids = pa.array(fused.motion_ids, pa.string())
        columns = {
            "motion_id": motion_ids.take(found.rows),
            "window_id": pa.repeat(str(quarter), len(found.rows)),
            "neighbor_id": motion_ids.take(found.columns),
            "rank": found.ranks,
            "score": found.scores.clip(-1, 1),
        }
        tables.append(pa.table(columns))
    return {"similarity_cache": pa.concat_tables(tables) if tables else pa.table({})}
