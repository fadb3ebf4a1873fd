"""What the tests ask about the stored topic maps."""

from parliament_assets.similarity.topics.stored import is_window_due, read_lag, read_places


def is_refit_due(db):
    """Whether `build_topics` with `refit` would fit any map."""
    places = read_places(db)
    windows = places.windows()
    return bool(windows) and (read_lag(db, places).is_due or any(is_window_due(places, rows) for rows in windows))
