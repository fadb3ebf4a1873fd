import random
from itertools import starmap

import pytest

from parliament_assets.errors import ParliamentError
from parliament_assets.queries.matching import matching_ids
from parliament_assets.queries.search import search
from parliament_assets.queries.selection import select
from parliament_assets.queries.words.vocabulary import SearchVocabulary
from parliament_assets.settings import Settings
from parliament_assets_tests.support.ballots import modelled
from parliament_assets_tests.support.worded import FOUND, motion, worded


@pytest.fixture(scope="module")
def db():
    return worded()


def ids(found):
    return [match.motion.motion_id for match in found]


@pytest.mark.parametrize(("query", "expected"), FOUND.items())
def test_what_the_words_match(db, query, expected):
    assert matching_ids(db, query) == expected.split()


@pytest.mark.parametrize(
    "pair",
    [
        *("huur huren", "wet wetten", "wolf wolven", "prijs prijzen", "boer boeren", "wapen wapens", "blik blikjes"),
        *("dakloos daklozen", "verhogen verhoging", "legaliseren legalisatie", "overheid overheden", "studie studies"),
    ],
)
def test_the_forms_of_a_word_find_each_other(pair):
    one, other = pair.split()
    vocabulary = SearchVocabulary({one: 5, other: 5}, 100)
    assert vocabulary.containing(one) == vocabulary.containing(other) == {one, other}


@pytest.mark.parametrize(
    "pair",
    ["mest meest", "bom bomen", "les lezen", "ouders ouderen", "missie commissie", "sport transport", "land landelijk"],
)
def test_words_that_look_alike_stay_apart(pair):
    vocabulary = SearchVocabulary(dict.fromkeys([*pair.split(), "boom", "ouder", "com", "trans", "lijken"], 5), 100)
    one, other = pair.split()
    assert other not in vocabulary.containing(one)


def test_a_warehouse_without_the_word_tables_gives_the_same_and_keeps_none():
    db = worded()
    db.execute("delete from motion_words; delete from window_words")
    assert matching_ids(db, "benzineprijs") == ["fuel", "petrol"]
    assert db.sql("from duckdb_tables() where temporary").fetchall() == []


def test_the_subject_weighs_more_than_what_is_asked(db):
    found = search(db, Settings(), "wiet legaliseren")
    assert (ids(found), found.total, found[0].words, found[0].has_all_words) == (["weed"], 0, ["wiet"], False)


def test_a_compound_in_the_text_counts_more_under_a_title_on_its_subject():
    subjects = {"island": "migratie naar Bonaire", "homes": "een woning voor elk huis", "taxes": "de planbaten"}
    texts = [{"motion_id": one, "window_id": "2024-Q1", "body": "de prijzen van huizen"} for one in subjects]
    found = search(modelled(*starmap(motion, subjects.items()), motion_texts=texts), Settings(), "huizenprijzen")
    assert ids(found)[0] == "homes"
    assert found[0].score > found[1].score == found[2].score


def test_the_total_counts_past_the_limit_and_within_the_selection(db):
    found = search(db, Settings(), "stikstof", limit=2)
    assert (len(found), found.total, found.is_cut) == (2, 3, True)
    assert ids(search(db, Settings(), "stikstof", limit=0))[-1] == "nitrogen"  # it has the word only in a compound
    found = search(db, Settings(), "stikstof", party=["PVV", "GL"])
    assert (ids(found), found.total, found.is_cut) == (["nature", "nitrogen"], 2, False)
    assert ids(search(db, Settings(), "minister", submitter="DENK")) == []


def test_it_says_how_the_words_were_read(db):
    assert search(db, Settings(), "PVV stikstof").remarks == [
        "'pvv' is read as: submitted or co-signed by PVV.",
        "Left out, because the source names no submitting party: 1 that might match.",
    ]
    assert search(db, Settings(), "stiksof").remarks == ["No motion has 'stiksof'. Did you mean stikstof?"]
    assert "list them with --ids" in search(db, Settings(), "2025Z11623 2025Z17510").remarks[0]
    assert select(db, words="wiet").remarks == ("'wiet' also finds 'cannabis', 'softdrugs'.",)


def test_any_typing_gives_an_answer_or_a_clear_error(db):
    draw = random.Random(1)
    bits = [*"\"'\\|#$(*[-_ ,.²ßя\x00\ud800", "gas", "prijs", "36600", "nr", "3", "van", "PVV", "x" * 70]
    for _ in range(40):
        query = "".join(draw.choices(bits, k=draw.randint(1, 9)))
        try:
            assert search(db, Settings(), query).total == len(matching_ids(db, query))
        except ParliamentError as error:
            assert "at least one word" in str(error)
