import json
from contextlib import nullcontext

import numpy as np
import pytest
from typer.testing import CliRunner

from parliament_assets.cli import motions as cli
from parliament_assets.errors import ParliamentError
from parliament_assets.queries.motions import find_motion
from parliament_assets.queries.search import search
from parliament_assets.queries.similar import similar
from parliament_assets.settings import Settings
from parliament_assets_tests.support.relatives import LATE, MOTIONS, built_relatives
from parliament_assets_tests.support.warehouse import run_model, warehouse


@pytest.fixture(scope="module")
def db():
    db = built_relatives()
    run_model(db, "party_names")
    return db


def ids(hits):
    return [hit.motion.motion_id for hit in hits]


@pytest.mark.parametrize("name", ["first", "2024z1", "100-6", "kst-100-6", "Kamerstuk 100, nr. 6"])
def test_a_motion_has_several_names(db, name):
    assert find_motion(db, name) == "first"


def test_a_case_stands_for_the_vote_that_decided_it(db):
    assert find_motion(db, "2024Zhuur") == "revote"


def test_sides_are_followed_through_a_merger_but_not_a_split_or_an_absence(db):
    for one, other in (("first", "old"), ("old", "first")):
        hit = similar(db, one).relatives[0]
        assert (hit.motion.motion_id, hit.count_parties_compared) == (other, 2)
        assert (hit.voted_differently, hit.changed_sides) == ([("Samen", "Groen", "tegen", "voor")], [])
    assert hit.motion.submitter == "Kauw"


@pytest.mark.parametrize("name", MOTIONS)
def test_a_list_made_on_the_spot_equals_the_stored_one(db, name):
    stored, made = (
        similar(db, name, vote_weight=weight, limit=2, loose=True).relatives for weight in (None, 0.2000001)
    )
    assert [hit.score for hit in made] == pytest.approx([hit.score for hit in stored], abs=1e-5)
    assert [hit.vote_similarity for hit in made] == pytest.approx([hit.vote_similarity for hit in stored], abs=1e-5)


def test_a_list_ends_where_nothing_is_close(db):
    for options in ({}, {"vote_weight": 0.5}, {"limit": 50}):
        assert ids(similar(db, "first", **options).relatives) == ["old"]
        assert ids(similar(db, "first", loose=True, **options).relatives) == ["old", "revote", "unanimous"]


def test_a_warehouse_from_before_the_word_tables_still_answers():
    db = built_relatives()
    db.execute("delete from text_neighbours; delete from text_calibration; delete from word_weights")
    db.execute("update related_motions set closeness = null, is_close = null")
    for options in ({}, {"vote_weight": 0.5}):
        found = similar(db, "first", **options)
        assert (found.needs_refresh, ids(found.relatives)[0], len(found.relatives)) == (True, "old", 3)
    assert ids(search(db, Settings(), "huren")) == ["revote"]


def test_the_weight_moves_between_text_and_votes(db):
    assert {hit.score - hit.closeness for hit in similar(db, "old", vote_weight=0, loose=True).relatives} == {0}
    assert [(hit.motion.motion_id, hit.score) for hit in similar(db, "tie", vote_weight=1).relatives] == [
        ("amended", pytest.approx(0.5**0.5)),
        ("old", 0),
    ]
    assert similar(db, "unanimous", vote_weight=1).relatives == []
    assert ids(similar(db, "first", earlier=True).relatives) == ["old"]


@pytest.mark.parametrize(
    ("text", "filters", "expected"),
    [
        ("HUREN", {}, ["revote"]),
        ("oekraine", {}, ["unanimous"]),
        ("stikstof boeren", {"until": "2023"}, ["old"]),
        ("stikstof boeren", {"party": "samen"}, ["old"]),
        ("huren", {"outcome": "undecided"}, ["tie"]),
        ("huren", {"outcome": "adopted"}, []),
        ("huren", {"since": "2024-02-02"}, []),
        ("blorptang ') or true --", {}, []),
    ],
)
def test_search(db, text, filters, expected):
    assert ids(search(db, Settings(), text, **filters)) == expected


@pytest.mark.parametrize("word", ["Demirtaş", "demirtas", "Erdoğan", "sao", "ismail"])
def test_search_ignores_any_accent(word):
    db = warehouse(motions=[{"motion_id": "1", "date": LATE, "title": "İsmail, Demirtaş en Erdoğan in São Paulo"}])
    assert ids(search(db, Settings(), word)) == ["1"]


def test_search_lists_one_version_of_a_motion(db):
    assert sorted(ids(search(db, Settings(), "stikstof boeren"))) in (["first", "old"], ["amended", "old"])


def test_search_does_not_use_an_embedder_other_than_the_stored_one(caplog):
    db = built_relatives()
    db.execute("update embeddings set model = 'hosted'")
    [hit] = search(db, Settings(), "huren")
    assert hit.text_similarity is None
    assert "words alone" in caplog.text


@pytest.mark.parametrize(("of_the_match", "expected"), [(0.5, ["revote", "unanimous"]), (0.0, ["revote"])])
def test_meaning_counts_only_if_it_agrees_with_the_words(db, monkeypatch, of_the_match, expected):
    def similarities(*arguments):
        motion_ids = arguments[-1].to_pylist()
        meaning = np.array([{"revote": of_the_match, "unanimous": 0.9}.get(one, 0) for one in motion_ids])
        return meaning, meaning

    monkeypatch.setattr("parliament_assets.queries.search._similarities", similarities)
    assert ids(search(db, Settings(), "huren")) == expected


def test_bad_input_is_named(db):
    for message, ask in {
        "No vote on '2019Z1'": lambda: similar(db, "2019Z1"),
        "vote weight": lambda: similar(db, "old", vote_weight=float("nan")),
        "at least one word": lambda: search(db, Settings(), "?"),
        "not an outcome": lambda: search(db, Settings(), "huren", outcome="maybe"),
        "ends before": lambda: search(db, Settings(), "huren", since="2024", until="2023"),
    }.items():
        with pytest.raises(ParliamentError, match=message):
            ask()


def test_the_commands_fit_a_terminal_and_print_text_as_text(db, monkeypatch):
    monkeypatch.setattr(cli, "open_warehouse", lambda *_: nullcontext((db, Settings())))

    def run(*arguments):
        return CliRunner().invoke(cli.commands, arguments, env={"COLUMNS": "80"}, catch_exceptions=False)

    shown = run("similar", "100-6", "--loose").stdout
    assert max(map(len, shown.splitlines())) <= 80
    assert "1 of 2 parties voted differently. Against the earlier, for the later: Samen (was Groen)." in " ".join(
        shown.split()
    )
    assert "changed sides" not in shown
    assert "No other motion stands out" in run("similar", "unanimous").stderr
    assert "[b] [31m" in shown
    assert json.loads(run("similar", "100-6", "--format", "json").stdout)[0]["submitter"] == "A. Mus"
    assert run("search", "lagere", "huren", "--format", "csv").stdout.splitlines()[1].startswith("1,revote,")
    assert "Nothing matches" in run("search", "blorptang").stderr
    assert "Nearest by text (80%) and votes (20%):" in shown
    assert "Nearest by text alone:" in run("similar", "unanimous", "--loose").stdout
    assert "Nearest by votes alone:" in run("similar", "untitled").stdout
