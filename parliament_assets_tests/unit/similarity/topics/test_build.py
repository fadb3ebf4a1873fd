import subprocess
import sys

import numpy as np
import pytest

from parliament_assets.similarity.topics import build
from parliament_assets.similarity.topics.build import build_topics
from parliament_assets.similarity.topics.lag import is_refit_due
from parliament_assets_tests.support.warehouse import rows, store, warehouse

THEMES = ["stikstof", "asiel", "huren", "defensie"]
ALL = "from motion_topics order by motion_id"


def motions(numbers, window_id="2024-Q1", model="m"):
    """Motion n is on theme n % 4, and is of the left or the right whatever its theme."""
    tables = {"embeddings": [], "fused_embeddings": [], "motion_texts": []}
    for n in numbers:
        text = np.eye(12)[n % 4] + np.random.default_rng(n).normal(0, 0.08, 12)
        key = {"motion_id": f"{n:04}", "window_id": window_id}
        tables["motion_texts"].append(key | {"text": f"de regering over {THEMES[n % 4]}"})
        tables["embeddings"].append(key | {"model": model, "vector": list(text / np.linalg.norm(text))})
        tables["fused_embeddings"].append(
            key
            | {"vote_half": [0.2**0.5 * (-1) ** (n // 4), 0], "text_scale": 0.8**0.5, "vote_weight": 0.2}
            | {"svd_dims": 2, "text_dims": 12, "has_votes": True, "has_text": True}
        )
    return tables


def add(db, tables):
    other = warehouse(**tables)
    for name in ("embeddings", "internal.fused_embeddings", "motion_texts"):
        db.from_arrow(other.table(name).to_arrow_table()).insert_into(name)


def built(db, refit=True):
    store(db, build_topics(db, refit))
    return db


def names(db):
    query = "select distinct motion_id::int % 4, name from motion_topics join topics using (topic_id) order by all"
    return rows(db, query)


def is_sorted_on_the_map(db, columns="x, y"):
    """Each motion's nearest on the map is on its theme."""
    themes, *axes = np.array(rows(db, f"select motion_id::int % 4, {columns} from motion_topics")).T
    apart = sum(np.square(axis[:, None] - axis) for axis in axes) + np.diag(np.full(len(themes), np.inf))
    return np.isfinite(axes).all() and (themes[apart.argmin(axis=1)] == themes).all()


@pytest.fixture
def db():
    return built(warehouse(**motions(range(200))))


def test_themes_are_found_named_and_not_split_by_side(db):
    assert names(db) == list(enumerate(THEMES))
    assert rows(db, "select count_motions from topics") == [(50,)] * 4
    assert is_sorted_on_the_map(db)
    assert is_sorted_on_the_map(db, "window_x, window_y")
    assert not is_refit_due(db)


def test_the_order_of_the_rows_does_not_matter(db):
    assert rows(built(warehouse(**motions(reversed(range(200))))), ALL) == rows(db, ALL)


@pytest.mark.parametrize(("count", "refit"), [(10, True), (100, False)])
def test_new_motions_are_placed_and_the_others_stay(db, monkeypatch, count, refit):
    before = rows(db, ALL)
    add(db, motions(range(200, 200 + count)))
    monkeypatch.setattr(build, "lay_out", None)
    built(db, refit)
    assert rows(db, ALL)[:200] == before
    assert rows(db, "select count(*) from motion_topics where is_late and is_late_in_window") == [(count,)]
    assert names(db) == list(enumerate(THEMES))
    assert is_sorted_on_the_map(db)
    assert is_sorted_on_the_map(db, "window_x, window_y")
    assert is_refit_due(db) == (count == 100)


def test_a_new_window_borrows_the_overall_map_until_it_alone_is_refitted(db):
    before = rows(db, ALL)
    add(db, motions(range(200, 212), "2024-Q2"))
    borrowed = "select count(*) from motion_topics where window_id = '2024-Q2' and (x, y) = (window_x, window_y)"
    assert rows(built(db, refit=False), borrowed) == [(12,)]
    assert is_refit_due(db)
    assert rows(built(db), borrowed) == [(0,)]
    assert rows(db, ALL)[:200] == before
    assert not is_refit_due(db)


def test_a_refit_gives_what_a_fresh_build_gives(db):
    add(db, motions(range(200, 260)))
    built(built(db, refit=False))
    named = (
        "select name, motion_topics.* exclude (topic_id) from motion_topics join topics using (topic_id) order by all"
    )
    assert rows(db, named) == rows(built(warehouse(**motions(range(260)))), named)


@pytest.mark.parametrize("change", ["outgrown", "other model"])
def test_even_a_refresh_fits_when_the_map_is_of_no_use(db, change):
    add(db, motions(range(200, 420 if change == "outgrown" else 201)))
    if change == "other model":
        db.execute("update embeddings set model = 'other'")
    assert rows(built(db, refit=False), "from motion_topics where is_late or is_late_in_window") == []
    assert not is_refit_due(db)


def test_motions_that_are_deleted_or_moved_leave_their_place(db):
    db.execute("delete from internal.fused_embeddings where motion_id = '0000'")
    for name in ("embeddings", "internal.fused_embeddings"):
        db.execute(f"update {name} set window_id = '2024-Q2' where motion_id = '0001'")
    built(db, refit=False)
    assert rows(db, "select sum(count_motions) from topics") == [(199,)]
    assert rows(db, "select motion_id, window_id from motion_topics where is_late_in_window") == [("0001", "2024-Q2")]


def test_what_is_beyond_the_sample_is_placed(monkeypatch):
    monkeypatch.setattr(build, "SAMPLE", 120)
    monkeypatch.setattr(build, "WINDOW_SAMPLE", 100)
    db = built(warehouse(**motions(range(400))))
    assert names(db) == list(enumerate(THEMES))
    assert is_sorted_on_the_map(db)
    assert is_sorted_on_the_map(db, "window_x, window_y")
    assert not is_refit_due(db)


@pytest.mark.parametrize("numbers", [[], [0], [0, 1], range(5), range(31)])
def test_tiny_warehouses_work(numbers):
    db = built(warehouse(**motions(numbers)) if numbers else warehouse())
    assert rows(db, "select count(*) from motion_topics where isfinite(window_x + y)") == [(len(numbers),)]
    assert not is_refit_due(db)


def test_texts_that_are_all_the_same_have_no_topic():
    tables = motions(range(0, 400, 8))
    for row in tables["embeddings"]:
        row["vector"] = list(np.eye(12)[0])
    db = built(warehouse(**tables))
    assert rows(db, "select count(*), count(topic_id) from motion_topics") == [(50, 0)]
    assert not is_refit_due(db)


def test_a_motion_on_none_of_the_topics_gets_none_and_a_new_text_is_placed_again(db):
    stray = motions([200])
    stray["embeddings"][0]["vector"] = list(np.eye(12)[11])
    add(db, stray)
    db.execute("update motion_texts set text = 'nu over asiel' where motion_id = '0000'")
    db.execute("update embeddings set vector = $1 where motion_id = '0000'", [list(np.eye(12)[1])])
    late = "select motion_id, name from motion_topics left join topics using (topic_id) where is_late order by all"
    assert rows(built(db, refit=False), late) == [("0000", "asiel"), ("0200", None)]


def test_a_number_stays_with_its_subject_through_refits():
    def refitted(numbers):
        for name in ("embeddings", "internal.fused_embeddings", "motion_texts"):
            db.execute(f"delete from {name}")
        add(db, motions(numbers))
        return dict(rows(built(db), "select name, topic_id from topics"))

    db = warehouse()
    first = refitted([n for n in range(120) if n % 4 != 3])
    assert sorted(first.values()) == [1, 2, 3]
    without_nitrogen = [n for n in range(200, 360) if n % 4 == 3 or (n % 4 and n < 300)]
    assert refitted(without_nitrogen) == {"asiel": first["asiel"], "huren": first["huren"], "defensie": 4}
    assert refitted(range(400, 520)) == first | {"defensie": 4}


def test_topics_of_the_first_format_are_fitted_again_at_once(db):
    db.execute("update topics set stems = null, name = 'oud'; update motion_topics set text_digest = null")
    assert names(built(db, refit=False)) == list(enumerate(THEMES))


def test_placing_imports_neither_umap_nor_sklearn(db, tmp_path):
    add(db, motions(range(200, 210)))
    db.execute(f"attach '{tmp_path / 'copy.duckdb'}' as copy; copy from database memory to copy; detach copy")
    code = """if True:
        import duckdb, sys
        from parliament_assets.similarity.topics.build import build_topics
        placed = build_topics(duckdb.connect(sys.argv[1]), refit=False)["motion_topics"]
        print(len(placed), {"umap", "numba", "sklearn", "scipy"} & set(sys.modules))"""
    assert subprocess.check_output([sys.executable, "-c", code, tmp_path / "copy.duckdb"], text=True) == "210 set()\n"
