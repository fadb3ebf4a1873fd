"""The site's words, per language: `key` in `catalogues/nl/NAME.toml` is known as `NAME.key`.

A text has `{placeholders}`. A table of `one` and `other` is a plural, chosen by the value `count`. The `[columns]`
tables of all files together name the columns of tables and downloads, as `columns.key`. The phrases that the
commands share with the single chart are `selection.key`.
"""

import tomllib
from collections.abc import Iterator
from functools import cache

from parliament_assets.queries.phrases import Entry, filled, flattened, phrases_in
from parliament_assets.site.resources import listing

LANGUAGES = ("nl", "en")


class Catalogue:
    """`Catalogue("nl")("common.votes", count=1234)` is "1.234 stemmingen", as `t` gives it in a script."""

    def __init__(self, language: str) -> None:
        self.entries = entries_of(language)

    def __call__(self, key: str, /, **values: object) -> str:
        return filled(self.entries[key], values, str(self.entries["common.thousands_separator"]))


def template_words() -> dict[str, object]:
    """What `base.html` takes: the entries for the scripts, and the catalogues for its own few words."""
    entries = {language: entries_of(language) for language in LANGUAGES}
    return {"catalogues": entries, "dutch": Catalogue("nl"), "english": Catalogue("en")}


@cache
def entries_of(language: str) -> dict[str, Entry]:
    return dict(read_entries(language))


def read_entries(language: str) -> Iterator[tuple[str, Entry]]:
    for _, file in listing(f"catalogues/{language}"):
        table = tomllib.loads(file.read_text(encoding="utf-8"))
        yield from flattened(table.pop("columns", {}), "columns.")
        yield from flattened(table, file.name.removesuffix("toml"))
    yield from flattened(phrases_in(language), "selection.")
