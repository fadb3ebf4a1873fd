"""The catalogues against each other, and against the scripts, templates and Python that use them."""

import pickle
import re
from datetime import date
from pathlib import Path

import pytest

from parliament_assets import site
from parliament_assets.queries.phrases import Phrase, joined, phrases_in, structure_of
from parliament_assets.queries.words.rules import RULES
from parliament_assets.site.catalogue import LANGUAGES, Catalogue, entries_of, read_entries

KEYS = set(entries_of("en"))
SOURCES = "\n".join(
    file.read_text(encoding="utf-8")
    for file in Path(site.__file__).parent.rglob("*")
    if file.suffix in (".js", ".py", ".html", ".xml")
)


def placeholders(entry):
    """A singular may spell out its count."""
    if isinstance(entry, str):
        return set(re.findall(r"\{(\w+)\}", entry))
    return placeholders(entry["one"] + entry["other"]) | {"count"}


def test_the_languages_have_the_same_keys_and_placeholders():
    dutch, english = (
        # Each language takes its own parts of a quarter.
        {key: None if key.startswith("common.quarter.") else placeholders(entry) for key, entry in read_entries(one)}
        for one in LANGUAGES
    )
    assert dutch == english


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_column_has_one_name(language):
    assert [(key, entry) for key, entry in read_entries(language) if entry != entries_of(language)[key]] == []


def test_every_key_that_is_asked_for_exists():
    assert set(re.findall(r"""\b(?:t|phrase)\(\s*["']([\w.]+)["']""", SOURCES)) - KEYS == set()


def test_every_key_is_used():
    """By name, or by the start of a template string. A column is used where its name stands in a script or select."""
    literals = set(re.findall(r"""["'`]([\w.]+)(?=["'`])""", SOURCES))
    prefixes = tuple(re.findall(r"""(?:`|f")(\w+\.[\w.]*)\$?\{""", SOURCES))
    selects = "\n".join(file.read_text(encoding="utf-8") for file in Path(site.__file__).parent.rglob("*.sql"))
    words = set(re.findall(r"\w+", SOURCES + selects))
    columns = {key for key in KEYS if key.startswith("columns.")}
    assert {key for key in KEYS - columns - literals if not key.startswith(prefixes)} == set()
    assert {key for key in columns if key.removeprefix("columns.") not in words} == set()


def test_python_words_numbers_and_plurals():
    said = [Catalogue(language)("common.votes", count=count) for language in LANGUAGES for count in (1, 1234)]
    assert said == ["1 stemming", "1.234 stemmingen", "1 vote", "1,234 votes"]


def test_a_phrase_is_its_english_text_and_keeps_its_parts():
    span = Phrase("names.span", party="A", first=date(2024, 1, 2), last=date(2024, 3, 4))
    either = joined("or", [span, "B", "B"])
    assert either == pickle.loads(pickle.dumps(either)) == "A from 2024-01-02 to 2024-03-04 or B"
    days = {"first": {"day": "2024-01-02"}, "last": {"day": "2024-03-04"}}
    parts = {"first": {"key": "names.span", "values": {"party": "A", **days}}, "second": "B"}
    assert structure_of(either) == {"key": "joined.or", "values": parts}


def test_every_kind_of_motion_that_a_search_knows_has_its_phrase():
    assert all(kind["meaning"] in phrases_in("en").values() for kind in RULES["kinds"])
