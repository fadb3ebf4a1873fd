"""The word lists of words.toml, which explains them."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import NamedTuple

WordLists = dict[str, list[str]]


class Words(NamedTuple):
    common: WordLists
    topics: dict[str, WordLists]


@cache
def words() -> Words:
    return Words(**tomllib.loads((files("parliament_assets.sources.demo") / "words.toml").read_text(encoding="utf-8")))
