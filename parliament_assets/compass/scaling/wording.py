"""Lists in messages."""

from collections.abc import Sequence

SHOWN = 8


def listed(values: Sequence[str], conjunction: str = "and") -> str:
    """Quoted and cut short, since they come from the file."""
    parts = [repr(value[:40]) for value in values[:SHOWN]]
    if len(values) > SHOWN:
        parts.append(f"{len(values) - SHOWN:,} more")
    return f" {conjunction} ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))
