"""What the warehouse holds: the motions to map, their vectors, and how far the stored maps lag behind."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection
from numpy.typing import NDArray

from parliament_assets.compass.geometry.choices import Indices
from parliament_assets.compass.geometry.unit_vectors import Matrix
from parliament_assets.similarity.stored import text_model_of
from parliament_assets.warehouse.vectors import to_matrix

DUE_SHARE = 0.1  # a map is due when this share of its motions has come or gone since its fit
OUTGROWN_SHARE = 1.0  # at this share, not even a refresh keeps it

# Ordered by a hash, so that the first rows are a sample which changes little when motions are added.
PLACES = """
    select
        motion_id,
        fused.window_id,
        coalesce(topic_id, 0) as topic_id,
        coalesce(x, 'nan') as x,
        coalesce(y, 'nan') as y,
        stored.window_id is not distinct from fused.window_id as is_in_window,
        if(is_in_window, window_x, 'nan') as window_x,
        if(is_in_window, window_y, 'nan') as window_y,
        coalesce(is_late, true) as is_late,
        not is_in_window or coalesce(is_late_in_window, true) as is_late_in_window,
    from internal.fused_embeddings as fused
    semi join embeddings using (motion_id, window_id)
    left join motion_topics as stored using (motion_id)
    where has_text
    order by md5_number(motion_id)"""


@dataclass
class Places:
    """The rows of `motion_topics` while they are worked on. A motion without a place yet has NaN, and topic 0."""

    motion_ids: pa.Array
    window_ids: pa.Array
    topic_ids: NDArray[np.int32]
    overall: Matrix
    in_window: Matrix
    is_late: NDArray[np.bool_]
    is_late_in_window: NDArray[np.bool_]

    def windows(self) -> list[Indices]:
        """The rows of each window."""
        encoded = self.window_ids.dictionary_encode()
        codes = encoded.indices.to_numpy()
        return [np.flatnonzero(codes == code) for code in range(len(encoded.dictionary))]

    def as_table(self) -> pa.Table:
        columns = {"motion_id": self.motion_ids, "window_id": self.window_ids, "topic_id": self.topic_ids}
        for prefix, places in (("", self.overall), ("window_", self.in_window)):
            columns |= {f"{prefix}x": places[:, 0], f"{prefix}y": places[:, 1]}
        return pa.table(columns | {"is_late": self.is_late, "is_late_in_window": self.is_late_in_window})


def read_places(db: DuckDBPyConnection) -> Places:
    rows = db.sql(PLACES).to_arrow_table()
    return Places(
        rows["motion_id"].combine_chunks(),
        rows["window_id"].combine_chunks(),
        rows["topic_id"].to_numpy().copy(),
        np.column_stack([rows["x"], rows["y"]]),
        np.column_stack([rows["window_x"], rows["window_y"]]),
        rows["is_late"].to_numpy().copy(),
        rows["is_late_in_window"].to_numpy().copy(),
    )


class Vectors(NamedTuple):
    votes: Matrix  # as weighted in the fused vector
    text: Matrix  # of unit length
    text_scale: Matrix  # a column

    def fused(self) -> Matrix:
        return np.hstack([self.votes, self.text * self.text_scale])


def read_vectors(db: DuckDBPyConnection, places: Places, rows: Indices) -> Vectors:
    wanted = {"motion_id": places.motion_ids.take(rows), "window_id": places.window_ids.take(rows)}
    db.register("wanted", pa.table(wanted | {"place": np.arange(len(rows))}))
    # From the stored halves, which is far quicker than through the view.
    found = db.sql("""
        select place, vote_half, text_scale, vector
        from embeddings
        inner join wanted using (motion_id, window_id)
        inner join internal.fused_embeddings using (motion_id, window_id)""").to_arrow_table()
    db.unregister("wanted")
    order = np.argsort(found["place"].to_numpy())
    votes, text = to_matrix(found["vote_half"])[order], to_matrix(found["vector"])[order]
    return Vectors(votes, text, found["text_scale"].to_numpy()[order, None])


class MapInputs(NamedTuple):
    """What a map is fitted on."""

    model: str | None
    vote_weight: float


def current_inputs(db: DuckDBPyConnection) -> MapInputs:
    [(vote_weight,)] = db.sql("select max(vote_weight) from internal.fused_embeddings").fetchall()
    return MapInputs(text_model_of(db)[0], vote_weight)


class Lag(NamedTuple):
    is_unusable: bool  # there is no map, it is of another model, or it is outgrown
    is_reweighted: bool
    is_due: bool


def read_lag(db: DuckDBPyConnection, places: Places) -> Lag:
    """Of the map of all years."""
    fits = db.sql("select model, vote_weight, count_at_fit from topics limit 1").fetchall()
    if not fits or places.is_late.all():
        return Lag(True, False, True)
    [(model, vote_weight, count_at_fit)], inputs = fits, current_inputs(db)
    count_come, count_gone = int(places.is_late.sum()), count_at_fit - int((~places.is_late).sum())
    changed = (count_come + count_gone) / count_at_fit
    is_unusable, is_reweighted = model != inputs.model or changed >= OUTGROWN_SHARE, vote_weight != inputs.vote_weight
    return Lag(is_unusable, is_reweighted, is_unusable or is_reweighted or changed >= DUE_SHARE)


def is_window_due(places: Places, rows: Indices) -> bool:
    return bool(places.is_late_in_window[rows].mean() >= DUE_SHARE)
