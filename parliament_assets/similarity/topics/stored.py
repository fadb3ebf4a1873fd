"""What the warehouse holds: the motions to map, their vectors and texts, and the profiles of the topics."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection
from numpy.typing import NDArray

from parliament_assets.compass.geometry.choices import Indices
from parliament_assets.compass.geometry.unit_vectors import Matrix
from parliament_assets.similarity.topics.lag import MOTIONS
from parliament_assets.similarity.topics.membership import Profiles
from parliament_assets.warehouse.vectors import to_matrix

# Ordered by a hash, so that the first rows are a sample which changes little when motions are added.
PLACES = f"""
    select
        * replace (
            coalesce(topic_id, 0) as topic_id,
            if(is_placed, x, 'nan') as x,
            if(is_placed, y, 'nan') as y,
            if(is_placed_in_window, window_x, 'nan') as window_x,
            if(is_placed_in_window, window_y, 'nan') as window_y
        )
    from ({MOTIONS})
    order by md5_number(motion_id)"""
NAMES = """
    select mp_name from mp_metadata
    union select unnest(submitters).name from motions
    union select unnest([party, name]) from parties
    union select party from party_votes"""


@dataclass
class Places:
    """The rows of `motion_topics` while they are worked on. NaN is no place yet, and 0 no topic."""

    motion_ids: pa.Array
    window_ids: pa.Array
    text_digests: pa.Array
    topic_ids: NDArray[np.int32]
    overall: Matrix
    in_window: Matrix
    is_late: NDArray[np.bool_]
    is_late_in_window: NDArray[np.bool_]

    def windows(self) -> dict[str, Indices]:
        """The rows of each window."""
        encoded = self.window_ids.dictionary_encode()
        codes = encoded.indices.to_numpy()
        return {window: np.flatnonzero(codes == code) for code, window in enumerate(encoded.dictionary.to_pylist())}

    def as_table(self) -> pa.Table:
        columns = {"motion_id": self.motion_ids, "window_id": self.window_ids, "text_digest": self.text_digests}
        columns["topic_id"] = pa.array(self.topic_ids, mask=self.topic_ids == 0)
        for prefix, places in (("", self.overall), ("window_", self.in_window)):
            columns |= {f"{prefix}x": places[:, 0], f"{prefix}y": places[:, 1]}
        return pa.table(columns | {"is_late": self.is_late, "is_late_in_window": self.is_late_in_window})


def read_places(db: DuckDBPyConnection) -> Places:
    rows = db.sql(PLACES).to_arrow_table()
    return Places(
        rows["motion_id"].combine_chunks(),
        rows["window_id"].combine_chunks(),
        rows["text_digest"].combine_chunks(),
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


def read_texts(db: DuckDBPyConnection, places: Places, rows: Indices) -> tuple[list[str], list[str | None]]:
    """The text and the dossier of each."""
    db.register("wanted", pa.table({"motion_id": places.motion_ids.take(rows), "place": np.arange(len(rows))}))
    found = db.sql("""
        select coalesce(text, '') as text, dossier_title
        from wanted left join motion_texts using (motion_id) left join motions using (motion_id)
        order by place""").to_arrow_table()
    db.unregister("wanted")
    return found["text"].to_pylist(), found["dossier_title"].to_pylist()


def read_names(db: DuckDBPyConnection) -> list[str]:
    """Of people and parties."""
    return [name for (name,) in db.sql(NAMES).fetchall() if name]


def profiles_of(topics: pa.Table) -> Profiles:
    means, typical = topics["mean_score"].to_numpy(), topics["typical_score"].to_numpy()
    return Profiles(to_matrix(topics["centre"]), means, typical, topics["stems"].to_pylist())
