"""Doubles, the order of a day, declared results and missing names, each from the server to the stored rows."""

import pytest

from parliament_assets.ingest.text_cache import Download, open_text_cache
from parliament_assets.queries.controversy import controversy
from parliament_assets.queries.motions import find_motion
from parliament_assets_tests.support.kamer import STAMP, guid
from parliament_assets_tests.support.loading import TWO_PARTIES
from parliament_assets_tests.support.warehouse import rows

LOST = [("VVD", "Voor", 70), ("SP", "Tegen", 80)]
REJECTED = "Stemmen - verworpen"


def test_a_decision_that_is_published_six_times_counts_once_but_votes_on_parts_stand(kamer, load):
    published = {
        "amendment": ("Amendement", lambda copy: {"BesluitTekst": "Aangenomen" + "." * (copy % 2)}, 1),
        "amendment in parts": ("Amendement", lambda copy: {"BesluitTekst": f"Onderdeel {copy % 2} aangenomen"}, 2),
        "bill": ("Wetgeving", lambda copy: {"AgendapuntZaakBesluitVolgorde": 4}, 1),
        "bill by article": ("Wetgeving", lambda copy: {"AgendapuntZaakBesluitVolgorde": copy}, 6),
        "bill by text": (
            "Wetgeving",
            lambda copy: {"AgendapuntZaakBesluitVolgorde": 9, "BesluitTekst": f"Art. {copy}"},
            6,
        ),
        "bill without places": ("Begroting", lambda copy: {}, 6),
    }
    for case, (kind, fields, _) in published.items():
        kamer.case(case, Soort=kind, Onderwerp=case)
        for copy in range(6):
            kamer.decision((case, copy), votes=TWO_PARTIES, case=case, **fields(copy))
    kamer.vote(("amendment", 3), "SP", "Tegen", 70, Vergissing=True)
    db = load()
    assert dict(rows(db, "select title, count(*) from motions group by 1")) == {
        case: kept for case, (*_, kept) in published.items()
    }
    assert rows(db, "select motion_id from party_votes where is_mistake") == [(guid("Besluit", ("amendment", 3)),)]


def test_a_case_that_is_rejected_and_then_adopted_on_one_day_ends_adopted(kamer, load):
    for case in map(str, range(8)):  # so that the Ids fall in either order
        kamer.case(case, Nummer=f"2024Z{case}")
        kamer.add("ZaakActor", case, Zaak_Id=guid("Zaak", case), Relatie="Indiener", ActorNaam="K. Aal")
        kamer.decision((case, "first"), votes=LOST, result=REJECTED, case=case)
        kamer.decision((case, "last"), votes=TWO_PARTIES, case=case)
    db, last = load(), [guid("Besluit", (str(case), "last")) for case in range(8)]
    assert [find_motion(db, f"2024Z{case}") for case in range(8)] == last
    assert set(rows(db, "select motion_id from motion_submitters")) == set(zip(last))
    assert rows(db, "select day_order, is_adopted from motions order by 1") == [(n, n % 2 == 0) for n in range(1, 17)]


@pytest.mark.parametrize("told_by", ["sitting", "item", "place"])
def test_the_agenda_tells_which_vote_was_last(kamer, load, told_by):
    for number, (name, votes, result) in enumerate(
        [("first", TWO_PARTIES, "Stemmen - aangenomen"), ("last", LOST, REJECTED)]
    ):
        place = number if told_by == "place" else 5 - number
        decision = kamer.decision(name, votes=votes, result=result, case="m", AgendapuntZaakBesluitVolgorde=place)
        times = {"Datum": "2024-03-05T00:00:00+01:00", "Aanvangstijd": f"2024-03-05T1{number}:00:00+01:00"}
        sitting = kamer.add("Activiteit", name if told_by == "sitting" else "one", **times)
        order = 5 - number if told_by == "sitting" else number
        item = kamer.add("Agendapunt", "one" if told_by == "place" else name, Activiteit_Id=sitting, Volgorde=order)
        kamer.rows["Besluit"][decision]["Agendapunt_Id"] = item
    assert find_motion(load(), guid("Zaak", "m")) == guid("Besluit", "last")


def test_the_declared_count_is_stored_beside_the_tally_and_gives_the_margin(kamer, load):
    kamer.decision("short", votes=[("VVD", "Voor", 71), ("SP", "Tegen", 69)], BesluitTekst="Aangenomen. (72-71)")
    kamer.decision("plain", votes=[("VVD", "Voor", 76), ("SP", "Tegen", 74)], BesluitTekst="Aangenomen.")
    kamer.decision(
        "free", votes=LOST, result="[Vrij tekstveld]", BesluitTekst="Verworpen (hoofdelijke stemming: 70-80)."
    )
    db = load()
    assert rows(db, "select is_adopted, declared_for, declared_against from motions order by seats_for") == [
        (False, 70, 80),
        (True, 72, 71),
        (True, None, None),
    ]
    assert [(vote.seats_for, vote.count_for, vote.differs_from_declared) for vote in controversy(db)] == [
        (71, 72, True),
        (76, 76, False),
        (70, 70, False),
    ]


def test_a_decision_on_two_cases_is_found_by_either(kamer, load):
    dossier = kamer.add("Kamerstukdossier", "d", Nummer=36000)
    for number in (1, 2):
        case = kamer.case(number, Nummer=f"2024Z0000{number}", Volgnummer=number)
        kamer.links += [{"Besluit": guid("Besluit", "m"), "Zaak": case}, {"Zaak": case, "Kamerstukdossier": dossier}]
    decision, db = kamer.decision("m", votes=TWO_PARTIES, case=False), load()
    for name in ("2024Z00001", "2024z00002", "36000-1", "36 000, nr. 2", guid("Zaak", 2)):
        assert find_motion(db, name) == decision


def test_a_member_whose_row_names_no_party_votes_for_the_party_of_their_seat(kamer, load):
    kamer.seat("Los", "VVD", end="2024-03-05")
    kamer.seat("Los", "SP", start="2024-03-05")
    kamer.decision("roll call", "2024-02-06")
    kamer.vote("roll call", "VVD", "Voor", 2, member="Vast")
    kamer.vote("roll call", None, "Voor", 2, member="Los")
    kamer.decision("dissent", votes=TWO_PARTIES)
    kamer.vote("dissent", None, "Voor", 70, member="Los")
    db = load()
    assert rows(db, "select party, seats_for, seats_against from party_votes order by date, party") == [
        ("VVD", 2, 0),
        ("SP", 1, 69),
        ("VVD", 80, 0),
    ]
    assert rows(db, "select party from mp_votes where mp_name = 'Kim Los' order by date") == [("VVD",), ("SP",)]


@pytest.mark.parametrize("record", [{"Afkorting": None}, {"Afkorting": " "}, {"Verwijderd": True}])
def test_a_party_without_a_name_is_named_by_its_votes(kamer, load, record):
    kamer.seat("Stil", "NSC")
    kamer.rows["Fractie"][guid("Fractie", "NSC")].update(record)
    kamer.decision("m")
    kamer.vote("m", "Nieuw Sociaal Contract", "Voor", 20, Fractie_Id=guid("Fractie", "NSC"))
    assert rows(load(), "select mp_name, party, vote from mp_votes") == [("Kim Stil", "NSC", "voor")]


def test_ligatures_become_letters_also_in_a_text_that_was_downloaded_before(kamer, load, tmp_path):
    kamer.case("m", Onderwerp="Motie van het lid Kat over dĳken")
    kamer.decision("m", votes=TWO_PARTIES)
    kamer.document("m", xml="")
    with open_text_cache(tmp_path) as cache:
        cache.put(guid("DocumentPublicatie", "m"), Download(STAMP, "xml", "10 m² bĳ de Ĳssel ﬁnancieren"))
    assert rows(load(), "select text from motion_texts") == [("dijken\n10 m² bij de IJssel financieren",)]


def test_a_sentence_that_says_there_is_no_advice_is_no_advice(kamer, load):
    given = ["Ontraden", "Geen (expliciete) appreciatie", "Niet beschikbaar bij oude moties", "Nog te ontvangen"]
    for advice in given:
        kamer.case(advice, Kabinetsappreciatie=advice)
        kamer.decision(advice, votes=TWO_PARTIES)
    assert rows(load(), "select cabinet_advice from motions order by case_number") == list(
        zip([*given[:2], None, None])
    )
