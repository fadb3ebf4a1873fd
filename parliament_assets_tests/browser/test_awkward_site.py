"""The site on data with markup and gaps in it."""

import shutil
from urllib.parse import quote
from xml.etree import ElementTree

import pytest
from lxml import html
from playwright.sync_api import expect

from parliament_assets.site.build import write_site
from parliament_assets.site.chart import write_compass_chart
from parliament_assets_tests.support.awkward import FORMULA, MARKUP, TAGGED, awkward_compass, awkward_warehouse
from parliament_assets_tests.support.ballots import ballot, modelled
from parliament_assets_tests.support.browser import PHONE, drop_plotly
from parliament_assets_tests.support.warehouse import warehouse

TAGGED_PAGE = f"party/{quote(TAGGED, safe='')}"


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("awkward") / "a site"
    write_site(awkward_warehouse(), folder)
    return folder


def test_markup_stays_text_on_every_page(reader, site):
    reader.page.set_viewport_size(PHONE)
    shown = {
        "compass?quarter=2024-Q1&members=on": MARKUP,
        "parties": TAGGED,
        TAGGED_PAGE: MARKUP,
        "agreement?period=2024": TAGGED,
        "motions?q=bold": MARKUP,
        "motion/marked": MARKUP,
        "findings": MARKUP,
        "week/2024-W03": MARKUP,
        "members": MARKUP,
        "member/bo": MARKUP,
        f"motion/{quote(MARKUP, safe='')}": MARKUP,
    }
    for address, text in shown.items():
        page = reader.visit(site, address)
        expect(page.locator("main")).to_contain_text(text)
        assert page.locator("main :is(b, i, img, script), .plot tspan[style]").count() == 0, address
        assert not reader.overflows(), address


def test_markup_stays_text_in_labels_and_tooltips(reader, site):
    page = reader.visit(site, "compass?quarter=2024-Q1")
    assert sorted(reader.labels()[0]) == sorted([TAGGED, FORMULA, "Old"])
    page.locator(".plot").evaluate("plot => Plotly.Fx.hover(plot, { xval: -0.6, yval: 0.2 })")
    expect(page.locator(".hovertext")).to_contain_text(TAGGED)
    reader.click_point(page.locator(".plot"), -0.6, 0.2)
    expect(page.locator("h1")).to_have_text(TAGGED)


def test_each_gap_gets_a_sentence(reader, site):
    said = {
        "compass?quarter=2024-Q2": "There are no votes on record for 2024 Q2.",
        "compass?quarter=2024-Q4": "2024 Q4 has 1 vote but no compass: the record is too thin.",
        "compass?quarter=2024-Q3&members=on": "The source names no members for 2024 Q3",
        "compass?quarter=1999-Q1": "The votes run from 2024 Q1 to 2024 Q4.",
        "party/Stray": "It has no place on the compass",
        "party/stray": "It has no place on the compass",
        "motions?submitter=New": "3 votes that might belong, because the source names no submitter",
        "motion/formula": "Adopted, with 10 seats for and 5 against.",
        "party/Nobody": "No party called “Nobody”",
        "agreement?period=2024-Q2": "No two parties voted in 2024 Q2.",
        "agreement?period=2024-q3&a=stray&b=New": "They took part in no vote together in 2024 Q3.",
        "agreement?period=2024": "No two parties shared 20 votes in 2024.",
        "agreement?period=soon": "no period called “soon”",
        "motions?period=2024-Q2": "No vote matches.",
        "motion/2024-Q3/bare": "there is no text to show",
        "motion/2024-Q1/late": "2024 Q4 has 1 vote but no compass",
        "motion/marked": "against, later declared a mistake",
        "topics": "No topics were found",
        "method": "No members known: 2024 Q3.",
        "nowhere": "There is no page at this address.",
        "party/%E0": "This address is damaged.",
    }
    for address, sentence in said.items():
        expect(reader.visit(site, address).locator("main")).to_contain_text(sentence)


def test_only_a_web_address_becomes_a_link(reader, site):
    expect(reader.visit(site, "motion/marked").locator("a.official")).to_have_attribute(
        "href", "https://example.org/marked"
    )
    expect(reader.visit(site, "motion/bare").locator("a.official")).to_have_count(0)


def test_a_party_changes_sides_through_its_rename(reader, site):
    page = reader.visit(site, "motion/marked")
    expect(page.locator(".history")).to_contain_text("For in this vote, against in that one: New (earlier Old)")
    expect(page.locator(".history")).to_contain_text("Asks the same. 1 of 2 parties changed sides.")
    expect(page.locator(".loose")).to_contain_text("1 of 2 parties voted differently.")
    expect(page.locator(".loose .motion")).to_have_count(1)


def test_search_ignores_accents_and_can_leave_the_texts_out(reader, site):
    page = reader.visit(site, "motions?q=CAFE")
    expect(page.locator("mark")).to_have_text("café")
    page.get_by_role("searchbox").fill("zonnebloemen")
    expect(page.locator(".motion .title")).to_have_text([MARKUP])
    page.get_by_label("Search the full texts too").uncheck()
    expect(page.get_by_role("status")).to_contain_text("No vote matches")


def test_csv_defuses_formulas(reader, site):
    assert [row["title"] for row in reader.csv_rows(reader.visit(site, "motions?q=sum"))] == ["'=SUM(A1), café"]
    saved = {row["party"]: row["x"] for row in reader.csv_rows(reader.visit(site, "compass?quarter=2024-Q1"))}
    assert saved == {TAGGED: "-0.6", f"'{FORMULA}": "0.5", "Old": "0.1"}


def test_a_party_opens_by_its_full_name(reader, site):
    assert reader.visit(site, "parties").evaluate("name => partyNamed(name)", MARKUP.upper()) == TAGGED


def test_a_turning_point_is_news_of_its_quarter_and_opens_on_the_party_page(reader, site):
    reader.visit(site, "compass?quarter=2024-Q3")
    assert f"A turning point: {TAGGED} moved to the right on the compass from about 2 July 2024." in reader.text(
        "aside"
    )
    page = reader.visit(site, TAGGED_PAGE)
    page.locator(".chronology summary").first.click()
    expect(page.locator(".turning-point")).to_contain_text("most with New, from 25% of 4 to 75% of 4 votes")
    expect(page.locator(".chronology .motion")).to_have_count(1)


def test_a_renamed_party_is_one_and_a_few_votes_get_no_colour(reader, site):
    page = reader.visit(site, f"agreement?period=2024&a=Old&b={quote(TAGGED, safe='')}")
    expect(page.locator("[data-selection]")).to_contain_text(f"New and {TAGGED} voted alike in 2 of 4 votes")
    assert page.locator("[data-selection] .motion").count() == 2
    assert page.locator(".plot").evaluate("plot => plot.data[0].z.flat().every(share => share === null)")


def test_the_explorer_filters_a_member_by_id(reader, site):
    page = reader.visit(site, "motions?submitter=bo")
    expect(page.get_by_label("Submitter", exact=True)).to_have_value("bo")
    expect(page.locator(".summary strong")).to_have_text("1 vote")


def test_a_dutch_csv_is_as_excel_in_dutch_reads_it(reader, site):
    saved = reader.download(reader.visit(site, "compass?quarter=2024-Q1&lang=nl"), "Bewaar CSV").path()
    header, *lines = saved.read_text(encoding="utf-8").splitlines()
    assert header.startswith("\ufeffFractie;Eerste as;Tweede as;Zetels;")
    assert f"'{FORMULA};0,5;0,3;10;0,1;0,05;0,5;nee;2024-Q1" in lines
    assert lines[0].startswith(f"{TAGGED};-0,6;")


def test_method_says_when_the_source_was_read_and_what_each_period_lacks(reader, site):
    said = reader.visit(site, "method").locator("main")
    expect(said).to_contain_text("For this edition the source was last read on 3 October 2024, at 00:30 Dutch time.")
    expect(said).to_contain_text("No votes: 2024 Q2.")
    expect(said).to_contain_text("No submitters named: 2024 Q3 to 2024 Q4.")
    expect(said).to_contain_text("No co-signers named: 2024 Q1.")
    expect(said).to_contain_text("No votes on amendments: 2024 Q1.")
    expect(said).to_contain_text("Most votes are of unknown kind: 2024 Q3 to 2024 Q4.")


def test_each_of_two_discs_on_one_spot_opens_by_its_label(reader, site):
    page = reader.visit(site, "method")
    page.evaluate("positionsIn('2024-Q3').push({ ...positionOf('2024-Q3', 'New'), party: 'Stray' })")
    for party in ("New", "Stray"):
        reader.visit(site, "compass?quarter=2024-Q3")
        box = page.locator(".textpoint text", has_text=party).bounding_box()
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, delay=150)
        expect(page.locator("h1")).to_have_text(party)
    page.evaluate("positionsIn('2024-Q3').pop()")


def test_markup_stays_text_in_a_picture_and_in_the_embed_code(reader, site):
    chart = reader.visit(site, TAGGED_PAGE).locator("chart-figure").first
    picture = ElementTree.parse(reader.download(chart, "Save SVG").path()).getroot()
    assert TAGGED in "".join(picture.itertext())
    assert not {part.tag.rpartition("}")[2] for part in picture.iter()} & {"a", "b", "i", "img", "script"}
    chart.get_by_role("button", name="Embed").click()
    [frame] = html.fragments_fromstring(chart.locator("textarea").input_value())
    assert TAGGED in frame.get("title") and f"#/{TAGGED_PAGE}?chart=" in frame.get("src")


# These leave the module's site, and come last so that it is loaded once.
def test_an_open_page_never_mixes_in_a_newer_site(reader, site, tmp_path):
    folder = drop_plotly(shutil.copytree(site, tmp_path / "site"))
    reader.visit(folder, "members")
    db = awkward_warehouse()
    db.execute("delete from motions where motion_id = 'marked'")
    write_site(db, folder)
    expect(reader.visit(folder, "motion/formula").locator("h1")).to_have_text("Reload this page")
    reader.page.reload()
    expect(reader.page.locator("h1")).to_have_text("=SUM(A1), café")


def test_an_empty_warehouse_says_so(reader, tmp_path):
    write_site(warehouse(), tmp_path)
    expect(reader.visit(drop_plotly(tmp_path)).locator("h1")).to_have_text("No votes yet")


def test_a_week_opens_although_no_vote_stood_out(reader, tmp_path):
    write_site(modelled(ballot("only", "A+10")), tmp_path)
    expect(reader.visit(drop_plotly(tmp_path), "week").locator("main")).to_contain_text("One vote is on record")


def test_the_single_chart_needs_no_other_file(reader, tmp_path):
    write_compass_chart(awkward_warehouse(), awkward_compass(), tmp_path / "chart.html")
    reader.page.goto((tmp_path / "chart.html").as_uri())
    expect(reader.page.locator("h3")).to_have_text(f"Tweede Kamer, {MARKUP}")
    assert reader.labels() == ([TAGGED, "New"], [])
    assert reader.download(reader.page, "Save PNG").path().read_bytes().startswith(b"\x89PNG")
    assert reader.files == [(tmp_path / "chart.html").as_uri()]
