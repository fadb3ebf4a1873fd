"""The site's words, per language: `key` in `catalogues/nl/NAME.toml` is known as `NAME.key`.

A text has `{placeholders}`. A table of `one` and `other` is a plural, chosen by the value `count`. The `[columns]`
tables of all files together name the columns of tables and downloads, as `columns.key`.
"""

import tomllib
from collections.abc import Iterator
from functools import cache
from typing import Any

from parliament_assets.site.resources import listing

LANGUAGES = ("nl", "en")
Entry = str | dict[str, str]


class Catalogue:
    """`Catalogue("nl")("common.votes", count=1234)` is "1.234 stemmingen", as `t` gives it in a script."""

    def __init__(self, language: str) -> None:
        self.entries = entries_of(language)

    def __call__(self, key: str, /, **values: object) -> str:
        entry = self.entries[key]
        text = entry if isinstance(entry, str) else entry["one" if values["count"] == 1 else "other"]
        return text.format_map({name: self._worded(value) for name, value in values.items()})

    def _worded(self, value: object) -> object:
        return f"{value:,}".replace(",", self("common.thousands_separator")) if type(value) is int else value


def all_entries() -> dict[str, dict[str, Entry]]:
    return {language: entries_of(language) for language in LANGUAGES}


@cache
def entries_of(language: str) -> dict[str, Entry]:
    return dict(read_entries(language))


def read_entries(language: str) -> Iterator[tuple[str, Entry]]:
    for _, file in listing(f"catalogues/{language}"):
        table = tomllib.loads(file.read_text(encoding="utf-8"))
        yield from _flattened("columns", table.pop("columns", {}))
        yield from _flattened(file.name.removesuffix(".toml"), table)


def _flattened(prefix: str, table: dict[str, Any]) -> Iterator[tuple[str, Entry]]:
    for name, value in table.items():
        if isinstance(value, str) or value.keys() == {"one", "other"}:
            yield f"{prefix}.{name}", value
        else:
            yield from _flattened(f"{prefix}.{name}", value)
