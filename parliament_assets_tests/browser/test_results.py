"""How the site shows the result of a vote, finds one, and counts them."""

from datetime import date

import pytest
from playwright.sync_api import expect

from parliament_assets.folding import LATIN_LETTERS, fold
from parliament_assets.site.build import write_site
from parliament_assets.warehouse.writing import write_info
from parliament_assets_tests.support.ballots import ballot, modelled

DIFFERENCE = "The Kamer declared 72–71; the recorded votes add up to 71–69."


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    adopted, rejected = {"outcome": "aangenomen", "is_adopted": True}, {"outcome": "verworpen", "is_adopted": False}
    db = modelled(
        ballot("short", "A+71 B-69", **adopted, declared_for=72, declared_against=71),
        ballot("z", "A+70 B-80", **rejected, case_number="Ztwice"),
        ballot("a", "A+80 B-70", **adopted, case_number="Ztwice"),
        ballot("both", "A+90 B-60", **adopted, case_numbers=["Zboth", "2024Z2"], papers=["36000-2"]),
        ballot("uneven", "A+76 B-74", outcome="gestaakt"),
        ballot("first day", "A+80 B+70", "2024-02-06"),
        ballot("last day", "A+80 B-70", "2024-03-05"),
        ballot("day after", "A+80 B+70", "2024-03-06"),
        cabinet_parties=[
            {"cabinet": "Kort", "party": "A", "first_day": date(2024, 2, 6), "last_day": date(2024, 3, 5)}
        ],
        windows=[{"window_id": "2024-Q1", "status": "skipped", "reason": "too few contested votes"}],
    )
    write_info(db, {"chamber": "Tweede Kamer", "is_fictional": "false"})
    write_site(db, folder := tmp_path_factory.mktemp("results") / "site")
    return folder


@pytest.mark.parametrize(
    ("address", "text"),
    [
        ("motion/short", "Adopted, with 72 seats for and 71 against."),
        ("motion/short", DIFFERENCE),
        ("motions?q=short", "Adopted 72–71†"),
        ("findings", f"A margin of 1 seat.† {DIFFERENCE}"),
        ("motion/uneven", "The tally does not match this result."),
        ("motion/Ztwice", "Adopted, with 80 seats"),
        ("motion/2024z2", "Motie both"),
        ("motion/36000-2", "Motie both"),
        ("motions?q=2024Z2", "Motie both"),
    ],
)
def test_a_vote_is_found_and_shown_as_declared(reader, site, address, text):
    expect(reader.visit(site, address).locator("main")).to_contain_text(text)


def test_agreement_under_a_cabinet_that_starts_and_ends_within_a_quarter_is_counted_to_the_day(reader, site):
    pairs = reader.csv_rows(reader.visit(site, "agreement?period=Kort").locator("chart-figure"))
    assert [(pair["count_alike"], pair["count_votes"]) for pair in pairs] == [("1", "2")] * 2


def test_the_site_folds_a_word_as_the_package_does(reader, site):
    words = [*LATIN_LETTERS, "Oekraïne", "Gündoğan", "Ĳssel", "ﬁnanciën", "CO₂", "e\u0301e\u0301n"]
    assert reader.visit(site).evaluate("words => words.map(folded)", words) == list(map(fold, words))
