"""How many rows a caller may ask for."""

from numbers import Integral

from parliament_assets.errors import ParliamentError

MOST_ROWS = 1 << 32  # more than any answer has, and few enough for SQL's `limit`


def check_limit(limit: object) -> int:
    """The limit, as SQL and a slice can take it. 0 and None are no limit."""
    if limit is None:
        return MOST_ROWS
    if not isinstance(limit, Integral) or int(limit) < 0:
        raise ParliamentError(f"The limit must be a whole number, or 0 for no limit, not {limit!r}.")
    return min(int(limit), MOST_ROWS) or MOST_ROWS
