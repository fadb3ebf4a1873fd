"""The labels and remarks of a selection and its compass, worded in `en.toml` and `nl.toml` beside this file."""

import tomllib
from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from functools import cache, reduce
from importlib.resources import files
from typing import Any, Self

Entry = str | dict[str, str]  # a text with {placeholders}, or a plural: `one` and `other`, chosen by the value `count`


class Phrase(str):
    """The English text, which keeps its key and values so that a page can word it in another language."""

    key: str
    values: dict[str, str | int | date]

    def __new__(cls, key: str, /, **values: str | int | date) -> Self:
        phrase = super().__new__(cls, filled(phrases_in("en")[key], values))
        phrase.key, phrase.values = key, values
        return phrase

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        """A pickle holds plain text, which loads whatever the catalogue has become."""
        return str, (str(self),)


def joined(by: str, parts: Iterable[str]) -> str:
    """The distinct parts with "and", "or", a "comma" or a "space" between them."""
    first, *others = list(dict.fromkeys(parts)) or [""]
    return reduce(lambda start, part: Phrase(f"joined.{by}", first=start, second=part), others, first)


def structure_of(value: str | int | date) -> Any:
    """As JSON: a phrase is { key, values } and a date is { day }."""
    if isinstance(value, Phrase):
        return {"key": value.key, "values": {name: structure_of(part) for name, part in value.values.items()}}
    return {"day": str(value)} if isinstance(value, date) else value


@cache
def phrases_in(language: str) -> dict[str, Entry]:
    return dict(flattened(tomllib.loads(files(__name__).joinpath(f"{language}.toml").read_text(encoding="utf-8"))))


def flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Entry]]:
    for name, value in table.items():
        if isinstance(value, str) or value.keys() == {"one", "other"}:
            yield f"{prefix}{name}", value
        else:
            yield from flattened(value, f"{prefix}{name}.")


def filled(entry: Entry, values: Mapping[str, object], thousands_separator: str = ",") -> str:
    text = entry if isinstance(entry, str) else entry["one" if values["count"] == 1 else "other"]
    numbers = {name: f"{n:,}".replace(",", thousands_separator) for name, n in values.items() if type(n) is int}
    return text.format_map({**values, **numbers})
