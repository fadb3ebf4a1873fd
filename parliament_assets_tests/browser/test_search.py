"""The explorer and the command read a query by the same steps, in two languages."""

import random

import pytest
from playwright.sync_api import expect

from parliament_assets.queries.matching import query_reader, word_tables
from parliament_assets.queries.words.rules import RULES
from parliament_assets.site.build import write_site
from parliament_assets.warehouse.writing import write_info
from parliament_assets_tests.support.browser import drop_plotly
from parliament_assets_tests.support.worded import FOUND, worded

FIND = """async query =>
    (await findMotions(await termsOf(query), NO_FILTERS)).motions.map(one => one.motion_id).sort()"""
READ = """async query => (await termsOf(query)).map(({ typed, patterns }) => [typed, patterns])"""


@pytest.fixture(scope="module")
def db():
    return worded()


@pytest.fixture(scope="module")
def site(browser, db, tmp_path_factory):
    write_info(db, {"chamber": "Tweede Kamer", "is_fictional": "false"})
    write_site(db, folder := tmp_path_factory.mktemp("search") / "site")
    return drop_plotly(folder)


def test_no_words_are_loaded_before_a_query(reader, site):
    page = reader.visit(site, "motions")
    assert [url for url in reader.files if "/data/words-" in url or "/data/vocabulary" in url] == []
    page.get_by_role("searchbox").fill("benzineprijs")
    expect(page.get_by_role("status")).to_contain_text("2 votes")
    expect(page.get_by_role("status")).to_contain_text("‘benzineprijs’ also finds ‘benzine’ near ‘prijs’.")
    assert sorted(page.locator("mark").all_inner_texts()) == ["benzine", "brandstofprijzen", "prijs", "van"]


def test_the_site_finds_what_the_command_finds(reader, site):
    page = reader.visit(site, "motions")
    assert {query: " ".join(page.evaluate(FIND, query)) for query in FOUND} == FOUND


def test_both_make_the_same_patterns_of_any_query(reader, site, db):
    page, draw = reader.visit(site, "motions"), random.Random(2)
    with word_tables(db):
        package = query_reader(db)
    words = [*sorted(package.vocabulary.counts), *FOUND, *(line[0] for line in RULES["synonyms"] + RULES["requests"])]
    glue = [" ", " ", " ", "", "", "s", "en", "-", "'s ", '"', ", ", "_", "é"]
    queries = ["".join(draw.choice(words) + draw.choice(glue) for _ in range(draw.randint(1, 4))) for _ in range(300)]
    read = page.evaluate(f"queries => Promise.all(queries.map({READ}))", queries)
    for query, terms in zip(queries, read, strict=True):
        assert terms == [[term.typed, term.patterns] for term in package.terms(query)], query
