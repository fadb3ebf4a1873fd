import random

import numpy as np
import pytest

from parliament_assets.compass.lineage import Lineage, Link
from parliament_assets.errors import ParliamentError
from parliament_assets.quarters import Quarter
from parliament_assets_tests.support.compass import (
    POSITIONS,
    SETTINGS,
    build_chain,
    built,
    member_votes,
    points,
    quarter_votes,
)
from parliament_assets_tests.support.warehouse import rows, warehouse

QUARTERS = Quarter(2023, 1).through(Quarter(2024, 2))


def changed(gone, **new):
    return {party: position for party, position in POSITIONS.items() if party not in gone} | new


def links(kind, predecessors, successor):
    return [{"kind": kind, "predecessor": party, "successor": successor} for party in predecessors]


def alignment(db):
    query = "select status, anchors, overlap, is_low_overlap from window_alignments order by window_id"
    return rows(db, query)[-1]


def test_one_run_and_many_give_the_same_chain_in_any_row_order():
    votes = [
        row
        for index, quarter in enumerate(QUARTERS)
        for row in quarter_votes(str(quarter), changed("ABCDEF"[index]), 8 if index == 2 else 80)
    ]
    together, apart = warehouse(party_votes=votes), warehouse(party_votes=random.Random(0).sample(votes, len(votes)))
    build_chain(together, QUARTERS)
    build_chain(apart, QUARTERS[3:])  # earlier quarters arrive later, and what follows is aligned again
    for quarter in QUARTERS:
        build_chain(apart, [quarter])
    for table in ("window_svd", "windows", "svd_vectors", "window_alignments"):
        assert rows(together, f"from {table} order by all") == rows(apart, f"from {table} order by all")


def test_thin_quarters_on_other_subjects_turn_neither_the_chain_nor_the_axes():
    full = quarter_votes("2023-Q1", count=600) + quarter_votes("2024-Q2", count=600)
    votes = list(full)
    for at, quarter in enumerate(QUARTERS[1:-1]):  # each splits the parties along another line
        angle = (at + 1) * np.pi / 5
        line = {party: (x * np.cos(angle) + y * np.sin(angle), 0) for party, (x, y) in POSITIONS.items()}
        votes += quarter_votes(str(quarter), line, 30)
    plain, mixed = points(built(full), "2024-Q2"), points(built(votes), "2024-Q2")
    assert max(np.linalg.norm(mixed[party] - xy) for party, xy in plain.items()) < 0.1


def test_a_cabinet_that_rejects_most_motions_tilts_the_first_axis_little():
    votes, rng = quarter_votes("2024-Q1", count=600), np.random.default_rng(0)
    is_opposed = {row["motion_id"]: rng.random() < 0.2 for row in votes}
    for row in votes:
        if is_opposed[row["motion_id"]]:
            row["vote"] = "tegen" if row["party"] in "DEF" else "voor"
    found = points(built(votes), "2024-Q1")  # the plain principal axis gives 0.72
    assert np.corrcoef([(found[party][0], x) for party, (x, _) in POSITIONS.items()], rowvar=False)[0, 1] > 0.8


def test_the_stored_rotation_and_translation_give_the_stored_vectors():
    db = built(quarter_votes("2024-Q1") + quarter_votes("2024-Q2", changed("A")))
    query = """
        select entity_type, own.vector, aligned.vector, rotation, translation
        from window_svd as own join svd_vectors as aligned using (window_id, entity_type, entity_id)
        join window_alignments using (window_id) where window_id = '2024-Q2' and entity_id in ('B', '2024-Q2-0005')"""
    found = rows(db, query)
    assert len(found) == 2
    for entity_type, own, aligned, rotation, translation in found:
        turned = own @ np.reshape(rotation, (50, 50))[: len(own)]
        assert aligned == pytest.approx(turned + (translation if entity_type == "party" else 0), abs=1e-6)


def test_a_merger_anchors_on_the_parties_that_it_joined():
    votes = quarter_votes("2024-Q1") + quarter_votes("2024-Q2", changed("AB", M=(-0.8, 0.05)))
    db = built(votes, party_lineage=links("merger", "AB", "M") + links("rename", "M", "N"))
    assert alignment(db) == ("aligned", [*"CDEFGH", "M"], 7 / 8, False)
    assert rows(db, "select from_party, link from party_moves where party = 'M' order by 1") == [
        ("A", "merger"),
        ("B", "merger"),
    ]
    assert rows(db, "select party from party_positions where track = 'N' order by 1") == [("A",), ("B",), ("M",)]


def test_a_split_does_not_anchor_on_its_parent_but_moves_from_it():
    votes = quarter_votes("2024-Q1") + quarter_votes("2024-Q2", changed("", S=(0.9, 0.6)))
    db = built(votes, party_lineage=links("split", "A", "S"))
    assert alignment(db)[1] == list(POSITIONS)
    assert rows(db, "select from_party, link, is_real from party_moves where party = 'S'") == [("A", "split", True)]
    assert rows(db, "select track from party_positions where party = 'A' group by all") == [("A",)]


def test_members_carry_the_chain_over_renames_that_nobody_listed():
    renamed = {party.lower(): position for party, position in POSITIONS.items()}
    votes = quarter_votes("2024-Q1") + quarter_votes("2024-Q2", renamed)
    db = built(votes, mp_votes=member_votes(votes, {party: [party.upper()] for party in POSITIONS | renamed}))
    assert alignment(db) == ("aligned", list(renamed), 1, False)
    before, after = points(db, "2024-Q1"), points(db, "2024-Q2")
    assert max(np.linalg.norm(after[party.lower()] - xy) for party, xy in before.items()) < 0.25


@pytest.mark.parametrize(
    ("staying", "status", "warning"), [("AH", "aligned", "only 25%"), ("A", "unanchored", "too few")]
)
def test_a_low_overlap_is_flagged(caplog, staying, status, warning):
    new = {party if party in staying else party.lower(): position for party, position in POSITIONS.items()}
    db = built(quarter_votes("2024-Q1") + quarter_votes("2024-Q2", new))
    assert alignment(db) == (status, list(staying), len(staying) / 8, True)
    assert rows(db, "select count(*) from party_moves") == [(2 if status == "aligned" else 0,)]
    assert warning in caplog.text


def test_other_dimensions_than_the_stored_chain_has_are_refused():
    db = built(quarter_votes("2024-Q1") + quarter_votes("2024-Q2"))
    with pytest.raises(ParliamentError, match="2024-Q1 was built with another number of dimensions"):
        build_chain(db, [Quarter(2024, 2)], SETTINGS.model_copy(update={"dimensions": 10}))


def test_a_merger_that_fell_apart_is_no_latest_name():
    lineage = Lineage([Link("merger", "A", "AB"), Link("merger", "B", "AB"), Link("split", "AB", "A")])
    assert [lineage.track(party) for party in "AB"] == ["A", "AB"]


def test_lineage_survives_a_return_to_an_old_name():
    lineage = Lineage([Link("rename", "A", "B"), Link("rename", "B", "A"), Link("split", "A", "C")])
    assert [lineage.track(party) for party in "AC"] == ["A", "C"]
    assert lineage.origins("C", ["B"]) == {"B": "split"}
    assert lineage.origins("A", ["Z"]) == {}
    assert lineage.selves("A", "ABC") == ["A", "B"]
