"""Faults that other clients of the API have met, each from the server to the stored rows."""

import io
import json
import zipfile
from datetime import date

import pytest

from parliament_assets.chamber.tweede_kamer import tweede_kamer
from parliament_assets.quarters import Quarter
from parliament_assets.sources.protocol import MAX_DOCUMENT_BYTES
from parliament_assets_tests.support.kamer import guid, motion_xml
from parliament_assets_tests.support.loading import Q1, TWO_PARTIES, load_from
from parliament_assets_tests.support.warehouse import rows


def test_v4_and_v5_give_the_same_rows(replay, kamer, tmp_path):
    kamer.case("m", Volgnummer=6, Titel=" Landbouw ", Kabinetsappreciatie="Ontraden", Nummer="2024Z00001")
    kamer.decision("m", votes=TWO_PARTIES)
    kamer.document("m", motion_xml("de mest te tellen"))
    kamer.seat("Aal", "VVD")
    kamer.add("ZaakActor", 1, Zaak_Id=guid("Zaak", "m"), Relatie="Indiener", ActorNaam="K. Aal", ActorFractie="GL")
    kamer.add("ZaakActor", 2, Zaak_Id=guid("Zaak", "m"), Relatie="Gericht aan", ActorNaam="De minister")
    dossier = kamer.add("Kamerstukdossier", "d", Nummer=36600, Toevoeging="XIV")
    kamer.links.append({"Zaak": guid("Zaak", "m"), "Kamerstukdossier": dossier})
    with replay(**kamer.served()) as api:
        v4, v5 = load_from(api.v4_url, tmp_path / "4"), load_from(api.v5_url, tmp_path / "5")
    for table in ("motions", "motion_texts", "party_votes", "mp_votes", "mp_metadata"):
        assert rows(v4, f"from {table} order by all") == rows(v5, f"from {table} order by all") != []
    assert rows(v5, "select document_number from motions") == [("2024D00001",)]
    assert rows(v5, "select kind, paper, dossier_title, cabinet_advice, outcome, submitters, url from motions") == [
        (
            *("motion", "36600-XIV-6", "Landbouw", "Ontraden", "aangenomen"),
            [{"mp_id": None, "name": "K. Aal", "party": "GroenLinks", "is_first": True}],
            "https://www.tweedekamer.nl/kamerstukken/moties/detail?id=2024Z00001&did=2024D00001",
        )
    ]


def test_all_pages_and_all_batches_of_ids_are_loaded(kamer, load):
    for number in range(600):
        kamer.decision(f"m{number}", votes=TWO_PARTIES)
    assert rows(load(), "select count(distinct motion_id), count(case_number) from motions") == [(600, 600)]


def test_an_expanded_list_that_is_cut_is_completed(kamer, load):
    kamer.decision("m")
    for number in range(300):
        kamer.vote("m", "VVD", "Voor", 150, member=f"Lid {number % 150}", copy=number)
    assert rows(load(), "select seats_for from motions") == [(150,)]


def test_deleted_records_leave_all_results(replay, kamer, tmp_path):
    for name in ("gone", "no case", "one vote"):
        kamer.decision(name, votes=TWO_PARTIES)
    with replay(**kamer.served()) as api:
        api.delete("Besluit", [guid("Besluit", "gone")])
        api.delete("Zaak", [guid("Zaak", "no case")])
        api.upsert("Stemming", [{"Id": guid("Stemming", ("one vote", "SP", 0)), "Verwijderd": True}])
        db = load_from(api.v4_url, tmp_path)
    assert rows(db, "select title, kind, case_number is null, seats_against from motions order by title") == [
        ("Motie van het lid Jansen over one vote", "motion", False, 0),
        ("Stemmingen", None, True, 70),
    ]


@pytest.mark.parametrize(
    ("moment", "day"),
    [
        ("2024-04-01T00:00:00+02:00", date(2024, 4, 1)),
        ("2024-03-31T22:55:00Z", date(2024, 4, 1)),
        ("2024-03-31T23:59:00+02:00", date(2024, 3, 31)),
        ("2024-01-01T00:00:00+01:00", date(2024, 1, 1)),
    ],
)
def test_a_vote_is_dated_by_its_sitting_in_dutch_time(kamer, load, moment, day):
    kamer.decision("m", moment, TWO_PARTIES, GewijzigdOp="2025-05-01T10:00:00+02:00")
    found = [
        row for quarter in (Q1 - 1, Q1, Q1 + 1) for row in rows(load(quarter), "select date, window_id from motions")
    ]
    assert found == [(day, str(Quarter.of(day)))]


def test_a_dissenter_is_taken_off_their_party(kamer, load):
    kamer.decision("m", votes=[("PVV", "Tegen", 37), ("VVD", "Voor", 113)])
    kamer.vote("m", "PVV", "Voor", 37, member="Dwars")
    for member in ("Dwars", "Trouw"):
        kamer.seat(member, "PVV")
    db = load()
    assert rows(db, "select seats_for, seats_against, is_roll_call from motions") == [(114, 36, False)]
    assert rows(db, "select vote, seats, seats_for from party_votes where party = 'PVV'") == [("tegen", 36, 1)]
    assert rows(db, "select mp_name, vote, is_recorded from mp_votes order by 1") == [
        ("Kim Dwars", "voor", True),
        ("Kim Trouw", "tegen", False),
    ]


def test_each_row_of_a_roll_call_counts_for_one_seat(kamer, load):
    kamer.decision("m")
    for number, choice in enumerate(["Voor"] * 99 + ["Tegen"] * 45 + ["Niet deelgenomen"] * 6):
        kamer.vote("m", "PVV" if number % 2 else "SP", choice, 75, member=f"Lid {number}")
    db = load()
    assert rows(db, "select seats_for, seats_against, seats_absent, is_roll_call from motions") == [(99, 45, 6, True)]
    assert rows(db, "select count(*), count_if(is_recorded), count_if(vote = 'afwezig') from mp_votes") == [
        (150, 150, 6)
    ]
    assert rows(db, "select party, vote, seats from party_votes order by 1") == [
        ("PVV", "voor", 49),
        ("SP", "voor", 50),
    ]


def test_a_party_that_splits_evenly_is_divided(kamer, load):
    kamer.decision("m")
    kamer.vote("m", "SGP", "Voor", 2, member="Een")
    kamer.vote("m", "SGP", "Tegen", 2, member="Twee")
    assert rows(load(), "select vote, seats from party_votes") == [("verdeeld", 2)]


def test_doubled_vote_rows_count_once_and_the_newest_wins(kamer, load, caplog):
    kamer.decision("m", votes=TWO_PARTIES)
    kamer.vote("m", "VVD", "Voor", 80, copy=1)
    kamer.vote("m", "SP", "Voor", 70, copy=1, ApiGewijzigdOp="2020-01-01T00:00:00.2Z")
    assert rows(load(), "select seats_for, seats_against from motions") == [(150, 0)]
    assert "lists some votes twice" in caplog.text


def test_a_doubled_decision_counts_once_but_a_second_vote_stands(kamer, load, caplog):
    kamer.decision("first", votes=TWO_PARTIES, case="m")
    kamer.decision("double", votes=TWO_PARTIES, case="m")
    kamer.decision("again", "2024-03-12", TWO_PARTIES, case="m")
    assert rows(load(), "select date from motions order by 1") == [(date(2024, 3, 5),), (date(2024, 3, 12),)]
    assert "counts once" in caplog.text


def test_a_vote_that_points_at_a_closed_party_row_reaches_the_sitting_members(kamer, load):
    closed = kamer.add("Fractie", "old", Afkorting="50PLUS", DatumInactief="2021-05-11T00:00:00+02:00")
    kamer.seat("Oud", "50PLUS", party_row="new")
    kamer.decision("m")
    kamer.vote("m", "50PLUS", "Voor", 2, Fractie_Id=closed)
    assert rows(load(), "select mp_name, party, vote from mp_votes") == [("Kim Oud", "50PLUS", "voor")]


def test_a_renamed_party_keeps_its_historic_name(kamer, load):
    kamer.decision("before", "2026-04-07", [("GroenLinks-PvdA", "Voor", 20)])
    kamer.decision("after", "2026-06-09", [("PRO", "Voor", 20)])
    assert rows(load(Quarter(2026, 2)), "select party from party_votes order by date") == [
        ("GroenLinks-PvdA",),
        ("PRO",),
    ]
    assert ("rename", "GroenLinks-PvdA", "PRO") in [step[1:4] for step in tweede_kamer().party_lineage]


def test_spellings_are_one_party_and_an_unknown_party_keeps_its_name(kamer, load):
    kamer.seat("Nieuw", "Nieuw Sociaal Contract")
    kamer.seat("Los", "Lijst Onbekend")
    kamer.decision("m", votes=[("NSC", "Voor", 20), ("Lijst Onbekend", "Tegen", 1)])
    assert rows(load(), "select party, vote from mp_votes order by 1") == [("Lijst Onbekend", "tegen"), ("NSC", "voor")]


def test_a_vote_of_an_unknown_person_is_kept_and_reported(kamer, load, caplog):
    kamer.decision("m")
    kamer.vote("m", "VVD", "Voor", 24, member="Spook, R.M.")
    db = load()
    assert rows(db, "select mp_name, party, vote from mp_votes") == [("Spook, R.M.", "VVD", "voor")]
    assert rows(db, "select mp_name, party, source from mp_metadata") == [("Spook, R.M.", "VVD", "votes")]
    assert "Spook, R.M." in caplog.text


def test_without_seats_a_member_follows_their_party_between_their_roll_calls(kamer, load):
    for name, day in (("early", "2024-01-09"), ("late", "2024-03-05")):
        kamer.decision(name, day)
        kamer.vote(name, "VVD", "Voor", 1, member="Vos, A.")
    kamer.decision("between", "2024-02-06", [("VVD", "Tegen", 1)])
    kamer.decision("after", "2024-03-12", [("VVD", "Tegen", 1)])
    found = rows(load(), "select month(date), vote, is_recorded from mp_votes order by date")
    assert found == [(1, "voor", True), (2, "tegen", False), (3, "voor", True)]


def test_a_seat_that_ends_before_it_starts_matches_no_date(kamer, load):
    kamer.seat("Terug", "VVD", "2024-03-20", "2024-01-01")
    kamer.decision("m", votes=TWO_PARTIES)
    db = load()
    assert rows(db, "select is_reversed from mp_metadata") == [(True,)]
    assert rows(db, "from mp_votes") == []


def test_seat_rows_that_touch_are_one_period(kamer, load):
    kamer.seat("Aal", "VVD", "2020-01-01", "2021-12-31")
    kamer.seat("Aal", "VVD", "2022-01-01", "2022-02-28")
    kamer.seat("Aal", "VVD", "2023-01-01")
    assert rows(load(), "select entry_date, exit_date from mp_metadata order by 1") == [
        (date(2020, 1, 1), date(2022, 2, 28)),
        (date(2023, 1, 1), None),
    ]


def test_outgoing_seats_that_overlap_the_new_ones_add_nothing(kamer, load):
    kamer.seat("Gaat", "SP", end="2024-03-06")
    kamer.seat("Komt", "SP", start="2024-03-05")
    kamer.decision("m", votes=[("SP", "Voor", 1)])
    db = load()
    assert rows(db, "select seats_for from motions") == [(1,)]
    assert rows(db, "select mp_name from mp_votes") == [("Kim Komt",)]


def test_only_decisions_with_vote_rows_are_votes(kamer, load):
    kamer.decision("filed", "2024-02-27", result="Ingediend", case="m")
    kamer.decision("voted", votes=TWO_PARTIES, case="m")
    kamer.decision("pending")
    kamer.decision("free text", votes=TWO_PARTIES, result="[Vrij tekstveld / geen Parlisproces]")
    assert set(rows(load(), "select motion_id, outcome from motions")) == {
        (guid("Besluit", "voted"), "aangenomen"),
        (guid("Besluit", "free text"), None),
    }


def test_a_vote_that_was_a_mistake_stands_and_is_flagged(kamer, load):
    kamer.decision("m", votes=[("SP", "Voor", 59), ("VVD", "Tegen", 53)], result="Stemmen - verworpen")
    kamer.vote("m", "PVV", "Tegen", 37, Vergissing=True)
    db = load()
    assert rows(db, "select seats_for, seats_against from motions") == [(59, 90)]
    assert rows(db, "select party, vote from party_votes where is_mistake") == [("PVV", "tegen")]


@pytest.mark.parametrize(
    ("declared", "seats_for", "is_adopted"),
    [("niet aangenomen", 75, False), ("aangehouden", 75, None), ("gestaakt", 75, None), ("verworpen", 76, False)],
)
def test_the_outcome_is_the_declared_one(kamer, load, declared, seats_for, is_adopted):
    kamer.decision(
        "m", votes=[("SP", "Voor", seats_for), ("VVD", "Tegen", 150 - seats_for)], result=f"Stemmen - {declared}"
    )
    assert rows(load(), "select outcome, is_adopted, seats_for from motions") == [(declared, is_adopted, seats_for)]


def test_what_is_missing_is_null(kamer, load):
    kamer.case("m", Nummer=None, Soort=None, Onderwerp=None)
    kamer.decision("m", votes=[("SP", "Voor", None), ("VVD", "Onthouden", 3)], result=None)
    db = load()
    columns = "title, case_number, kind, url, submitters, outcome, seats_for, seats_absent"
    assert rows(db, f"select {columns} from motions") == [("Stemmingen", None, None, None, None, None, None, 3)]
    assert rows(db, "select party, vote from party_votes order by 1") == [("SP", "voor"), ("VVD", "afwezig")]
    assert rows(db, "select text, source from motion_texts") == [("", "subject")]


def word_file(text):
    paragraphs = "".join(f"<w:p><w:r><w:t>{line}</w:t></w:r></w:p>" for line in ("De Kamer,", text))
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr(
            "word/document.xml", f'<w:document xmlns:w="{namespace}"><w:body>{paragraphs}</w:body></w:document>'
        )
    return file.getvalue()


@pytest.mark.parametrize(
    ("xml", "file", "source"),
    [
        (motion_xml("de dijken te verhogen"), b"never read", "xml"),
        (None, word_file("verzoekt de regering de dijken te verhogen,"), "docx"),
        ("", word_file("verzoekt de regering de dijken te verhogen,"), "docx"),
        (None, json.dumps({"error": "dijken not found"}), "subject"),
        ("<officiele-publicatie><dijken", b"%PDF-1.4 dijken", "subject"),
        (None, b"%PDF" + b" " * MAX_DOCUMENT_BYTES, "subject"),
        (None, None, "subject"),
    ],
    ids=["xml", "word as pdf", "xml missing", "error body", "broken", "oversized", "no file"],
)
def test_the_text_is_the_first_file_that_can_be_read(kamer, load, xml, file, source):
    kamer.decision("water", votes=TWO_PARTIES)
    kamer.document("water", xml, file)
    [(found, text, problem)] = rows(load(), "select source, text, problem from motion_texts")
    assert (found, "dijken" in text, "water" in text, "Jansen" in text) == (source, source != "subject", True, False)
    assert problem or source != "subject"


def test_a_text_is_fetched_once_and_a_failed_one_is_retried_when_asked(replay, kamer, tmp_path):
    for name, xml in (("there", motion_xml("te bouwen")), ("late", "")):
        kamer.decision(name, votes=TWO_PARTIES)
        kamer.document(name, xml)
    with replay(**kamer.served()) as api:
        load_from(api.v4_url, tmp_path)
        api.upsert(resources={f"DocumentPublicatie/{guid('DocumentPublicatie', 'late')}": motion_xml("te slopen")})
        for retry, requests, texts in (("none", 0, 1), ("recent", 1, 2), ("all", 0, 2)):
            api.reset()
            db = load_from(api.v4_url, tmp_path, retry=retry)
            assert sum(count for name, count in api.stats()["by_target"].items() if "resource" in name) == requests
            assert rows(db, "select count(body) from motion_texts") == [(texts,)]


@pytest.mark.parametrize(
    ("kind", "suffix", "page"),
    [
        ("Amendement", None, "kamerstukken/amendementen/detail?id=2024Z00001&did=2024D00001"),
        ("Wetgeving", None, "kamerstukken/wetsvoorstellen/detail?cfg=wetsvoorsteldetails&qry=wetsvoorstel%3A36600"),
        ("Begroting", "XIV", "zoeken?qry=2024Z00001"),
    ],
)
def test_each_kind_of_case_links_to_its_own_page(kamer, load, kind, suffix, page):
    case = kamer.case("m", Soort=kind, Nummer="2024Z00001")
    kamer.decision("m", votes=TWO_PARTIES)
    kamer.document("m")
    kamer.rows["Document"][guid("Document", "m")]["Soort"] = kind
    dossier = kamer.add("Kamerstukdossier", "d", Nummer=36600, Toevoeging=suffix)
    kamer.links.append({"Zaak": case, "Kamerstukdossier": dossier})
    assert rows(load(), "select url from motions") == [(f"https://www.tweedekamer.nl/{page}",)]
