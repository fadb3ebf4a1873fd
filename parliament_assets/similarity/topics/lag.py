"""How far the stored topics and maps lag behind the motions. It reads no vectors and needs no NumPy."""

from typing import NamedTuple

from duckdb import DuckDBPyConnection

DUE_SHARE = 0.1  # a map is due when this share of its motions has come or gone since its fit
OUTGROWN_SHARE = 1.0  # at this share, not even a refresh keeps it

# The motions to map, with what is stored for them. One whose text has changed is placed again.
MOTIONS = """
    select
        motion_id,
        fused.window_id,
        md5(coalesce(text, '')) as text_digest,
        stored.text_digest is not distinct from md5(coalesce(text, '')) as is_placed,
        is_placed and stored.window_id = fused.window_id as is_placed_in_window,
        not is_placed or stored.is_late as is_late,
        not is_placed_in_window or stored.is_late_in_window as is_late_in_window,
        stored.* exclude (motion_id, window_id, text_digest, is_late, is_late_in_window),
    from internal.fused_embeddings as fused
    semi join embeddings using (motion_id, window_id)
    left join motion_texts using (motion_id)
    left join motion_topics as stored using (motion_id)
    where has_text"""


class MapInputs(NamedTuple):
    """What a map is fitted on."""

    model: str | None
    vote_weight: float


def current_inputs(db: DuckDBPyConnection) -> MapInputs:
    query = "select (select max(model) from embeddings), max(vote_weight) from internal.fused_embeddings"
    return MapInputs(*db.sql(query).fetchall()[0])


class Lag(NamedTuple):
    is_unusable: bool  # there are no topics, they are of another model, or they are outgrown
    is_due: bool  # the topics, and the map of all years
    due_windows: set[str]  # those whose own map is due


def read_lag(db: DuckDBPyConnection) -> Lag:
    query = f"select window_id, count(*), count_if(is_late), count_if(is_late_in_window) from ({MOTIONS}) group by all"
    windows = db.sql(query).fetchall()
    every = {window_id for window_id, *_ in windows}
    count_come = sum(late for _, _, late, _ in windows)
    count_stayed = sum(count for _, count, _, _ in windows) - count_come
    fits = db.sql("select model, vote_weight, count_at_fit from topics where stems is not null limit 1").fetchall()
    if not fits or not count_stayed:
        # Texts in which the last fit found no topic are not tried again until there are others.
        return Lag(True, count_come > 0, every if count_come else set())
    [(model, vote_weight, count_at_fit)], inputs = fits, current_inputs(db)
    changed = (count_come + count_at_fit - count_stayed) / count_at_fit
    is_unusable = model != inputs.model or changed >= OUTGROWN_SHARE
    if is_unusable or vote_weight != inputs.vote_weight:
        return Lag(is_unusable, True, every)
    due_windows = {window_id for window_id, count, _, late in windows if late >= DUE_SHARE * count}
    return Lag(False, changed >= DUE_SHARE, due_windows)


def is_refit_due(db: DuckDBPyConnection) -> bool:
    """Whether `build_topics` with `refit` would fit anything."""
    lag = read_lag(db)
    return lag.is_due or bool(lag.due_windows)
