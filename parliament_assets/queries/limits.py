"""How many rows a caller may ask for."""

from numbers import Integral

from parliament_assets.errors import ParliamentError


def check_limit(limit: object) -> None:
    if not isinstance(limit, Integral) or int(limit) < 1:
        raise ParliamentError(f"The limit must be at least 1 and a whole number, not {limit!r}.")
