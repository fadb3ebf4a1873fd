from datetime import date

from parliament_assets.chamber.tweede_kamer import tweede_kamer
from parliament_assets.compass.lineage import Lineage, Link, read_lineage
from parliament_assets_tests.support.warehouse import warehouse

KAMER = read_lineage(warehouse(party_lineage=[row._asdict() for row in tweede_kamer().party_lineage]))


def test_a_party_that_left_a_merger_does_not_come_from_its_partner():
    for lineage in (KAMER, KAMER.until(date(2019, 9, 30))):
        assert lineage.origins("Van Kooten-Arissen", ["PvdD", "50PLUS", "Krol"]) == {"PvdD": "split"}
    assert KAMER.origins("Krol", ["PvdD", "50PLUS"]) == {"50PLUS": "split"}
    assert KAMER.origins("Krol", ["Groep Krol/vKA"]) == {"Groep Krol/vKA": "split"}
    assert KAMER.origins("Groep Krol/vKA", ["PvdD", "50PLUS"]) == {"PvdD": "split", "50PLUS": "split"}


def test_a_link_counts_from_its_day():
    assert KAMER.until(date(2026, 6, 8)).origins("PRO", ["PvdA"]) == {}
    assert KAMER.until(date(2026, 6, 9)).origins("PRO", ["PvdA"]) == {"PvdA": "merger"}


def test_a_splinter_does_not_come_from_those_who_joined_its_party_later():
    lineage = Lineage([Link("split", "A", "S", date(2010, 1, 1)), Link("merger", "B", "A", date(2015, 1, 1))])
    assert lineage.origins("S", ["B"]) == {}
    assert lineage.origins("A", ["B"]) == {"B": "merger"}


def test_a_name_that_is_taken_again_does_not_follow_its_first_bearer():
    lineage = Lineage([Link("rename", "A", "B", date(2010, 1, 1)), Link("rename", "C", "A", date(2015, 1, 1))])
    assert lineage.track("C") == "A"
    assert lineage.origins("B", ["C"]) == {}
