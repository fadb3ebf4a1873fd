"""Reads the fused vectors from their stored halves, which is far quicker than through their view."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from parliament_assets.compass.geometry.choices import Indices
from parliament_assets.compass.geometry.unit_vectors import Matrix, unit_rows
from parliament_assets.errors import ParliamentError

BATCH_ROWS = 2048


@dataclass(frozen=True)
class Fused:
    """The motions that have at least one half, in order of id."""

    motion_ids: list[str]
    vectors: Matrix
    vote_width: int
    vote_lengths: Matrix  # of each row's vote half; 0 where it has none
    text_lengths: Matrix

    def halves(self) -> tuple[Matrix, Matrix]:
        return self.vectors[:, : self.vote_width], self.vectors[:, self.vote_width :]


def read_fused(db: DuckDBPyConnection, window: str | None = None) -> Fused:
    """Of one window, or of all."""
    motion_ids, votes, scales = read_vote_halves(db, window)
    _, text_width = text_model_of(db, window)
    vectors = np.zeros((len(motion_ids), votes.shape[1] + text_width), dtype=np.float32)
    vectors[:, : votes.shape[1]] = votes
    text_lengths = np.zeros(len(motion_ids), dtype=np.float32)
    for rows, texts in text_batches(db, motion_ids, window):
        vectors[rows, votes.shape[1] :] = np.multiply(texts, scales[rows, None], out=texts)
        text_lengths[rows] = scales[rows]
    return Fused(motion_ids, vectors, votes.shape[1], np.einsum("ij,ij->i", votes, unit_rows(votes)), text_lengths)


def read_vote_halves(db: DuckDBPyConnection, window: str | None = None) -> tuple[list[str], Matrix, Matrix]:
    """The motions that have at least one half, in order of id; their vote halves; the lengths of their text halves."""
    within, params = _within(window)
    stored = db.sql(
        f"""select motion_id, vote_half, text_scale, svd_dims from internal.fused_embeddings
        where {within} and (has_votes or has_text) order by motion_id""",
        params=params,
    ).to_arrow_table()
    if len(np.unique(stored["svd_dims"].to_numpy())) > 1:
        raise ParliamentError("The quarters were built with different PARLIAMENT_DIMENSIONS. Run `parliament build`.")
    votes = _matrix(stored["vote_half"].combine_chunks()) if stored.num_rows else np.zeros((0, 0), dtype=np.float32)
    votes = votes.compress(votes.any(axis=0), axis=1)  # most of the padding is zeros in every row
    return stored["motion_id"].to_pylist(), votes, stored["text_scale"].to_numpy()


def read_text_vectors(db: DuckDBPyConnection, motion_ids: list[str]) -> Matrix:
    """In the order given; zeros for a motion that has none."""
    vectors = np.zeros((len(motion_ids), text_model_of(db)[1]), dtype=np.float32)
    for rows, texts in text_batches(db, motion_ids):
        vectors[rows] = texts
    return vectors


def texts_of(db: DuckDBPyConnection, motion_ids: pa.ChunkedArray, columns: str) -> list[tuple[Any, ...]]:
    """Those columns of `motions` and `motion_texts`, in order of id."""
    wanted = db.from_arrow(pa.table({"motion_id": motion_ids}))
    texts = db.table("motion_texts").join(wanted, "motion_id", "semi").join(db.table("motions"), "motion_id")
    return texts.order("motion_id").select(columns).fetchall()


def places_in(motion_ids: Sequence[str], wanted: Sequence[str]) -> Indices:
    """Where each of the wanted ones stands, or -1."""
    row_of = {motion_id: row for row, motion_id in enumerate(motion_ids)}
    return np.array([row_of.get(motion_id, -1) for motion_id in wanted], dtype=np.intp)


def text_batches(
    db: DuckDBPyConnection, motion_ids: list[str], window: str | None = None
) -> Iterator[tuple[Indices, Matrix]]:
    """Places in `motion_ids` with their text vectors. A join or a sort would hold all vectors in memory once more."""
    row_of = {motion_id: row for row, motion_id in enumerate(motion_ids)}
    for ids, vectors in stored_texts(db, window):
        rows = np.array([row_of.get(motion_id, -1) for motion_id in ids.to_pylist()], dtype=np.intp)
        yield rows[rows >= 0], vectors[rows >= 0]


def stored_texts(db: DuckDBPyConnection, window: str | None = None) -> Iterator[tuple[pa.Array, Matrix]]:
    """Ids with their text vectors, a batch at a time and in no order."""
    within, params = _within(window)
    stored = db.sql(f"select motion_id, vector from embeddings where {within}", params=params)
    for batch in stored.to_arrow_reader(BATCH_ROWS):
        yield batch["motion_id"], _matrix(batch["vector"])


def text_model_of(db: DuckDBPyConnection, window: str | None = None) -> tuple[str | None, int]:
    """The name and width of the one model that the text vectors are of; (None, 0) if there are none."""
    within, params = _within(window)
    models = db.sql(f"select distinct model from embeddings where {within} order by 1", params=params).fetchall()
    if len(models) > 1:
        raise ParliamentError(
            f"The text vectors are of different models ({', '.join(model for (model,) in models)}), so they cannot "
            "be compared. Run `parliament build` to embed all quarters with one."
        )
    first = db.sql(f"select model, len(vector) from embeddings where {within} limit 1", params=params).fetchall()
    return first[0] if first else (None, 0)


def _matrix(lists: pa.Array) -> Matrix:
    """For lists without nulls. `to_matrix` loads pyarrow.compute, which takes a tenth of a query's second."""
    matrix: Matrix = lists.values.to_numpy().reshape(len(lists), -1)
    return matrix


def _within(window: str | None) -> tuple[str, list[str]]:
    return ("window_id = $1", [window]) if window else ("true", [])
