"""A stray record costs at most itself. Many that vanish, or a changed API, stop the run."""

import pyarrow as pa
import pytest

from parliament_assets.chamber.tweede_kamer import tweede_kamer
from parliament_assets.errors import ParliamentError
from parliament_assets.ingest.members import seat_periods
from parliament_assets.ingest.motions import each_once, fetch_motions
from parliament_assets.ingest.vanished import check_quarter, check_seats
from parliament_assets.sources.odata.client import connect
from parliament_assets.sources.odata.shapes import ShapeError
from parliament_assets.sources.odata.source import ODataSource
from parliament_assets.warehouse.checks import keys_unique, run_check
from parliament_assets.warehouse.tables import TABLES
from parliament_assets_tests.support.kamer import guid, motion_xml
from parliament_assets_tests.support.loading import Q1, TWO_PARTIES
from parliament_assets_tests.support.warehouse import rows, warehouse

COUNT = 24
# By entity, the name of the record of it that each motion or member has.
PARTS = {
    "Stemming": lambda number: (number, "SP", 0),
    "ZaakActor": int,
    "Zaak": int,
    "Kamerstukdossier": int,
    "Document": int,
    "DocumentPublicatie": int,
    "FractieZetelPersoon": lambda number: (f"Lid {number}", "SP", "2012-09-20"),
    "FractieZetel": lambda number: (f"Lid {number}", "SP"),
    "Persoon": lambda number: f"Lid {number}",
}


def fill(kamer, count=COUNT):
    for number in range(count):
        kamer.decision(number, f"2024-03-0{1 + number % 2}", TWO_PARTIES)
        kamer.document(number, motion_xml("te bouwen"))
        kamer.seat(f"Lid {number}", "SP")
        kamer.add("ZaakActor", number, Zaak_Id=guid("Zaak", number), Relatie="Indiener", ActorNaam="K. Aal")
        dossier = kamer.add("Kamerstukdossier", number, Nummer=36000 + number)
        kamer.links.append({"Zaak": guid("Zaak", number), "Kamerstukdossier": dossier})


@pytest.fixture(scope="module")
def stored_once():
    return {}


@pytest.fixture
def guard(replay, kamer, load, stored_once):
    """Checks what `kamer` holds by then against what it held at first."""
    fill(kamer)
    db = stored_once.get("db") or stored_once.setdefault("db", load())

    def check():
        with replay(**kamer.served()) as api:
            source = ODataSource(connect(api.v5_url, 0))
            check_quarter(db, source.client, Q1, fetch_motions(source, tweede_kamer(), Q1))
            check_seats(db, source.client, seat_periods(source.seats(), tweede_kamer()))

    return check


@pytest.mark.parametrize("entity", PARTS)
def test_records_that_vanish_are_refused_unless_they_are_few_or_deleted(kamer, guard, caplog, entity):
    ids = [guid(entity, PARTS[entity](number)) for number in range(11)]
    del kamer.rows[entity][ids[0]]
    guard()
    assert "no longer lists 1 of the 24" in caplog.text
    for record_id in ids[1:]:
        del kamer.rows[entity][record_id]
    with pytest.raises(ParliamentError, match=r"no longer lists 11 of the 24 .*--allow-shrink"):
        guard()
    kamer.rows[entity].update({record_id: {"Id": record_id, "Verwijderd": True} for record_id in ids})
    guard()


def test_vote_rows_that_lose_their_decision_are_refused_but_not_if_others_replace_them(kamer, guard):
    for number in range(COUNT):
        kamer.rows["Stemming"][guid("Stemming", (number, "SP", 0))]["Besluit_Id"] = None
    with pytest.raises(ParliamentError, match="24 of the 24 votes of 2024-Q1 with all their vote rows"):
        guard()
    for number in range(COUNT):
        kamer.vote(number, "SP", "Voor", 70, copy=1)
    guard()


def test_a_few_links_may_go_but_not_all(kamer, guard):
    links = [link for link in kamer.links if "Besluit" in link]
    kamer.links[:] = [link for link in kamer.links if link not in links[:11]]
    guard()
    kamer.links[:] = [link for link in kamer.links if link not in links]
    with pytest.raises(ParliamentError, match="24 of the 24 cases"):
        guard()


def test_one_sitting_may_lose_its_date_but_not_all(kamer, guard, caplog):
    first, second = kamer.rows["Activiteit"].values()
    first["Datum"] = "0001-01-01T00:00:00+01:00"
    guard()
    assert "loses 12 of its 24 votes" in caplog.text
    second["Datum"] = None
    with pytest.raises(ParliamentError, match="24 of the 24 votes"):
        guard()


def test_one_party_may_lose_its_name(kamer, guard, load):
    kamer.rows["Fractie"][guid("Fractie", "SP")]["Afkorting"] = None
    guard()
    assert rows(load(), "select count(*), count(party) from mp_metadata") == [(COUNT, 0)]


ODD_VALUES = [7, -(10**12), 2.5, True, "", "a/b", "x" * 50_000, ["x"], {"x": 1}, "0001-01-01T00:00:00+01:00"]
# What the server filters, orders or joins by has the right type there.
TYPED_BY_SERVER = ("Id", "Verwijderd", "Datum")


@pytest.mark.parametrize("value", ODD_VALUES, ids=lambda value: f"{value!r:.12}")
def test_an_odd_value_in_any_field_costs_no_other_record(kamer, load, value):
    """In each entity, one record for each field gets the value."""
    fill(kamer, 8)
    for number in range(8):
        kamer.rows["Besluit"][guid("Besluit", number)] |= {
            "BesluitTekst": "Aangenomen",
            "AgendapuntZaakBesluitVolgorde": 1,
        }
    kamer.decision("sound", "2024-02-06", TWO_PARTIES)
    for entity, records in kamer.rows.items():
        spoiled = [record for record in records.values() if guid("Besluit", "sound") not in record.values()]
        names = [name for name in spoiled[0] if not name.endswith(TYPED_BY_SERVER)]
        for record, name in zip(spoiled if entity != "Fractie" else (), names, strict=False):
            record[name] = value
    db = load()
    assert rows(db, "select count(*), count_if(seats_for = 80 and seats_against = 70) > 5 from motions") == [(9, True)]
    assert rows(db, "select max(seats_for + seats_against), max(len(title)) <= 10000 from motions") == [(150, True)]
    assert rows(db, "select count(*) >= 6 from mp_votes where date = '2024-02-06'") == [(True,)]


def test_doubled_overlapping_and_absurd_seats_give_each_member_one_vote(kamer, load):
    periods = [
        ("2020-01-01", None),
        ("2020-01-01", "2019-01-01"),
        ("2020-01-01", "2018-01-01"),
        ("2021-01-01", "2030-01-01"),
    ]
    for row, (start, end) in enumerate(periods):
        seat = kamer.rows["FractieZetelPersoon"].pop(kamer.seat("Dubbel", "SP", start, end))
        kamer.add("FractieZetelPersoon", row, **{name: seat[name] for name in seat if name != "Id"})
    kamer.seat("Dubbel", "VVD", "2020-01-01")
    kamer.seat("Eeuwig", "SP", end="9999-12-31")
    kamer.seat("Nooit", "SP", "0001-01-01")
    kamer.seat("Voorbij", "SP", end="0001-01-01")
    kamer.seat("Terug", "SP", "2024-03-05", "2020-01-01")
    kamer.decision("m", votes=TWO_PARTIES)
    kamer.vote("m", "SP", "Voor", 70, member="Terug")
    db = load()
    assert rows(db, "select mp_name from mp_votes order by 1") == [("Kim Dubbel",), ("Kim Eeuwig",), ("Kim Terug",)]
    assert run_check(keys_unique(TABLES["mp_metadata"]), db) is None


@pytest.mark.parametrize(
    ("entity", "field", "value"),
    [
        ("Stemming", "FractieGrootte", "70"),
        ("Stemming", "Soort", "For"),
        ("Zaak", "Onderwerp", {"nl": "Motie"}),
        ("FractieZetelPersoon", "Van", "20-09-2012"),
    ],
)
def test_a_field_that_has_changed_in_all_records_stops_the_run(kamer, load, entity, field, value):
    fill(kamer, 6)
    for record in kamer.rows[entity].values():
        record[field] = value
    with pytest.raises(ShapeError, match="has changed shape"):
        load()


def test_a_decision_that_two_quarters_list_is_stored_once():
    listed = pa.table({"motion_id": ["moved", "moved", "other"], "window_id": ["2024-Q1", "2024-Q2", "2024-Q1"]})
    with warehouse() as db:
        assert sorted(each_once(db.from_arrow(listed)).fetchall()) == [("moved", "2024-Q2"), ("other", "2024-Q1")]
