"""How many rows a caller may ask for."""

from numbers import Integral

from parliament_assets.errors import ParliamentError

MOST_ROWS = 1 << 32  # more than any answer has, and few enough for SQL's `limit`


def check_limit(limit: object) -> int:
    """The limit, as SQL can take it."""
    if not isinstance(limit, Integral) or int(limit) < 1:
        raise ParliamentError(f"The limit must be at least 1 and a whole number, not {limit!r}.")
    return min(int(limit), MOST_ROWS)
