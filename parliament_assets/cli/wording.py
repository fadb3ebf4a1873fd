"""Counts and lists as a sentence has them."""

from collections.abc import Sequence

SIDES = {"voor": "for", "tegen": "against"}


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}" if count else f"no {noun}"


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
