from datetime import date

import numpy as np
import pytest

from parliament_assets.chamber.tweede_kamer import tweede_kamer
from parliament_assets.errors import ParliamentError
from parliament_assets.settings import Settings
from parliament_assets.similarity.build import build_fused_embeddings, build_similarity_cache
from parliament_assets.similarity.families import group_numbers, version_links
from parliament_assets.similarity.relatives import build_relatives
from parliament_assets.warehouse.ledger import Ledger
from parliament_assets.warehouse.tables.similarity import FUSED_EMBEDDINGS
from parliament_assets_tests.support.relatives import QUARTERS, built_relatives
from parliament_assets_tests.support.warehouse import rows, warehouse


@pytest.fixture(scope="module")
def db():
    return built_relatives()


def vectors(db, table):
    return {name: np.array(vector) for name, vector in rows(db, f"select motion_id, vector from {table}")}


def listed(db, table, motion):
    return [name for (name,) in rows(db, f"select neighbor_id from {table} where motion_id = ? order by rank", motion)]


def test_each_half_has_its_weight_and_a_lone_half_all_of_it(db):
    fused = vectors(db, "fused_embeddings")
    assert rows(db, "select distinct svd_dims, text_dims, len(vector) from fused_embeddings") == [(2, 256, 258)]
    for name, shares in {"old": (0.2, 0.8), "unanimous": (0, 1), "untitled": (1, 0), "void": (0, 0)}.items():
        assert ((fused[name][:2] ** 2).sum(), (fused[name][2:] ** 2).sum()) == pytest.approx(shares, abs=1e-5)


def test_scores_are_the_cosines_of_the_stored_vectors(db):
    fused, texts = vectors(db, "fused_embeddings"), vectors(db, "embeddings")
    for one, other, score in rows(db, "select motion_id, neighbor_id, score from similarity_cache"):
        assert score == pytest.approx(fused[one] @ fused[other], abs=1e-5)
    query = "select text_similarity, vote_similarity from related_motions where motion_id = ? and neighbor_id = ?"
    assert rows(db, query, "amended", "old")[0] == pytest.approx((texts["amended"] @ texts["old"], 0.5**0.5), abs=1e-5)
    assert rows(db, query, "unanimous", "old")[0][1] is None


def test_the_cache_stays_in_the_window_and_off_the_same_case(db):
    assert set(listed(db, "similarity_cache", "tie")) == {"first", "amended", "unanimous", "untitled"}
    assert listed(db, "similarity_cache", "untitled")[0] == "first"
    assert listed(db, "similarity_cache", "old") == listed(db, "similarity_cache", "void") == []


def test_the_cache_of_a_window_does_not_depend_on_another():
    db = built_relatives()
    before = build_similarity_cache(db, QUARTERS[1:])
    db.execute("update motions set case_ids = ['first', 'huur'] where motion_id = 'old'")
    assert build_similarity_cache(db, QUARTERS[1:]) == before


def test_relatives_span_the_years_with_one_version_of_each_and_none_without_a_subject(db):
    assert listed(db, "related_motions", "first")[0] == "old"
    assert set(listed(db, "related_motions", "first")) == {"old", "revote", "unanimous"}
    assert listed(db, "related_motions", "old") in (["first", "revote", "unanimous"], ["first", "unanimous", "revote"])
    assert listed(db, "related_motions", "untitled") == []
    assert rows(db, "select neighbor_id from related_motions where motion_id = 'old' and is_close") == [("first",)]


def test_a_dossier_title_links_versions_only_within_half_a_year():
    paper = {"dossier_title": "Miljoenennota", "paper_number": 6}
    motions = [
        paper | {"motion_id": "last year", "date": date(2022, 9, 22)},
        paper | {"motion_id": "first", "date": date(2023, 9, 21)},
        paper | {"motion_id": "amended", "date": date(2023, 9, 26), "paper_number": 9, "title": "(t.v.v. 36410-6)"},
    ]
    links = version_links(warehouse(motions=motions))
    assert list(group_numbers([motion["motion_id"] for motion in motions], links)) == [0, 1, 1]


def test_vectors_of_two_models_never_meet():
    db = built_relatives()
    db.execute("update embeddings set model = 'another' where motion_id = 'old'")
    with pytest.raises(ParliamentError, match="different models"):
        build_relatives(db)


def test_another_embedder_makes_a_quarter_without_texts_stale():
    db = warehouse()
    local = Ledger(db, Settings(embedder="local"), tweede_kamer())
    local.record(FUSED_EMBEDDINGS, QUARTERS)
    assert not local.is_stale(FUSED_EMBEDDINGS, QUARTERS[0])
    assert Ledger(db, Settings(embedder="openai"), tweede_kamer()).is_stale(FUSED_EMBEDDINGS, QUARTERS[0])


def test_an_empty_warehouse_gives_no_rows():
    db = warehouse()
    built = build_fused_embeddings(db, Settings(), QUARTERS) | build_similarity_cache(db, QUARTERS)
    assert {table.num_rows for table in (built | build_relatives(db)).values()} == {0}
