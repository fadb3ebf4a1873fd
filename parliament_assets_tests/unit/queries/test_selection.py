from pathlib import Path

import pytest

from parliament_assets.errors import ParliamentError
from parliament_assets.queries.agreement import agreement
from parliament_assets.queries.controversy import controversy
from parliament_assets.queries.id_lists import read_names
from parliament_assets.queries.reversals import reversals
from parliament_assets.queries.selection import select
from parliament_assets.queries.success import party_success
from parliament_assets.queries.votes import votes
from parliament_assets_tests.support.small_chamber import small_chamber


@pytest.fixture(scope="module")
def db():
    return small_chamber()


@pytest.mark.parametrize(
    ("selection", "expected"),
    [
        ({}, "7654321"),
        ({"window": "2025-W23"}, "4321"),
        ({"window": ["2025-06-10", 2019]}, "765"),
        ({"words": "asiel"}, "3"),
        ({"topic": ["asiel", 2]}, "731"),
        ({"kind": ["bills", "amendement"]}, "54"),
        ({"kind": "bill,amendment", "window": "2025-W24"}, "5"),
        ({"dossier": "36 600"}, "21"),
        ({"dossier": ["36600 xiv", "een wet"]}, "42"),
        ({"submitter": "sp"}, "21"),
        ({"submitter": ["de Wit VVD", "Solo"]}, "753"),
        ({"signer": "Bo de Wit"}, "731"),
        ({"advice": "against"}, "21"),
        ({"advice": "ontraden", "outcome": "adopted"}, "1"),
        ({"outcome": ["tied", "verworpen"]}, "732"),
        ({"roll_call": True}, "7"),
        ({"roll_call": False, "outcome": "rejected"}, "2"),
        ({"for_": "SP,Nieuw", "against": "VVD"}, "531"),
        ({"for_": ["VVD", "Solo"]}, "64"),
        ({"against": ["SP", "Oud,VVD"]}, "762"),
        ({"ids": ["2025z00003", "1"]}, "731"),
        ({"ids": "Kamerstuk 19 637, nr. 5"}, "3"),
        ({"for_": "SP", "against": "SP"}, ""),
    ],
)
def test_different_keywords_narrow_and_several_values_widen(db, selection, expected):
    found = votes(db, **selection)
    assert "".join(vote.motion_id for vote in found.votes) == expected
    assert found.selected.count_votes == len(expected)
    assert {vote.motion_id for vote in controversy(db, **selection)} == set(expected)


def test_a_selection_says_what_it_is_and_what_it_may_miss(db):
    assert str(select(db)) == "all 7 votes"
    selected = select(db, window="2025-W23", advice="ontraden", outcome="adopted")
    assert str(selected) == "2025-W23, cabinet's advice 'Ontraden', adopted (1 vote)"
    assert selected.remarks == (
        "Left out, because the source gives no advice of the cabinet: 1 vote that might belong.",
    )
    mistake, names = select(db, for_="Oud").remarks
    assert "1 vote in which Oud said afterwards" in mistake
    assert "counted under all its names" in names
    assert select(db, ids=["1", "2025Z99999"]).remarks == (
        "No vote was found for 1 of the 2 in the ids given: '2025Z99999'.",
    )


def test_a_selection_can_be_narrowed_later(db):
    narrowed = select(db, within=select(db, outcome="adopted"), window="2025-W24")
    assert str(narrowed) == "2025-W24, adopted (2 votes)"


def test_measures_are_computed_on_the_selected_votes(db):
    assert agreement(db, "SP", "Nieuw", outcome="adopted") == [("SP", "Nieuw", 3, 4, 0.75)]
    assert party_success(db, party="SP", topic="zorg")[0][:3] == ("SP", 1, 1)
    assert [len(reversals(db, outcome=outcome)) for outcome in ("adopted", "rejected")] == [1, 0]


@pytest.mark.parametrize(
    ("selection", "message"),
    [
        ({"kind": "law"}, "not a kind of vote"),
        ({"kind": ""}, "not a kind of vote"),
        ({"outcome": "won"}, "Choose adopted, rejected, tied"),
        ({"advice": "ja"}, "Choose Ontraden"),
        ({"dossier": "36600-1"}, "No vote is known in the dossier"),
        ({"dossier": " "}, "No vote is known in the dossier"),
        ({"submitter": "de Wit"}, "fits 2 members"),
        ({"submitter": "Niemand"}, "No member is called 'Niemand'.*No party is called"),
        ({"for_": "SP,XYZ"}, "No party is called 'XYZ'"),
        ({"window": "2025-W54"}, "no week 54"),
        ({"window": [2019, 2020]}, "no votes in 2019 or 2020"),
        ({"ids": []}, "list for ids is empty"),
        ({"ids": "2025Z99999"}, "No vote in the warehouse is listed"),
        ({"ids": Path("no such file")}, "cannot be read"),
    ],
)
def test_a_bad_value_gets_a_message(db, selection, message):
    with pytest.raises(ParliamentError, match=message):
        select(db, **selection)


def test_a_mistyped_keyword_is_not_ignored(db):
    with pytest.raises(TypeError, match="'topics' is no keyword"):
        agreement(db, topics="asiel")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "2025Z00001\r\n\r\n 19637-5 \r\n",
        "2025Z00001, 19637-5",
        "Mijn lijst, één van 2025\nnr;zaak;titel\n1;2025Z00001;t.v.v. 36600-4\n2;19637-5;t.v.v. 19637-4\n",
        'Lijst\ntitle,Case number,paper\n"zie 2025Z00002, 36600-4",2025Z00001,36600-9\nx,,19637-5\n,,\n',
        '[{"motion_id": "2025Z00001", "earlier_id": "2025Z00002"}, {"motion_id": "19637-5"}]',
        "https://www.tweedekamer.nl/detail?id=2025Z00001&did=2025D00009\nkst-19637\u20135.html",
    ],
)
def test_a_list_of_ids_is_read_as_people_save_it(tmp_path, text, encoding):
    (file := tmp_path / "ids.csv").write_bytes(text.encode(encoding if "\u2013" not in text else "utf-8"))
    assert read_names(file) == ["2025Z00001", "19637-5"]


def test_a_mistyped_line_is_reported(db, tmp_path):
    (file := tmp_path / "ids.txt").write_text("2025Z00001\n2025Z0002\n")
    selected = select(db, ids=str(file))
    assert str(selected) == "listed in ids.txt (1 vote)"
    assert "'2025Z0002'" in selected.remarks[0]


@pytest.mark.parametrize(("data", "message"), [(b"", "lists no vote"), (b"PK\3\4\0\0", "Save a workbook as CSV")])
def test_a_file_without_ids_is_refused(tmp_path, data, message):
    (file := tmp_path / "ids").write_bytes(data)
    with pytest.raises(ParliamentError, match=message):
        read_names(file)
