"""What holds on every page of the demo's site: languages, themes, addresses, history, and charts that stand alone."""

import html
import re
from datetime import date
from pathlib import Path
from urllib.parse import quote, urlencode, urlsplit
from urllib.request import url2pathname
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from parliament_assets.queries.compass import compass
from parliament_assets.site.catalogue import Catalogue
from parliament_assets.site.chart import write_compass_chart
from parliament_assets_tests.support.browser import PHONE, Reader
from parliament_assets_tests.support.pages import AXE, AXE_MISSING, axe_violations, every_page, faults
from parliament_assets_tests.support.warehouse import rows

DUTCH_MONTHS = "januari februari maart april mei juni juli augustus september oktober november december"


@pytest.fixture(scope="module")
def pair(demo_db):
    """The two parties that took part in most votes."""
    query = "select party from party_votes group by party order by count(*) desc, party limit 2"
    return [party for (party,) in rows(demo_db, query)]


def in_dutch(day: date):
    return f"{day.day} {DUTCH_MONTHS.split()[day.month - 1]} {day.year}"


def test_every_page_is_dutch_whole_fictional_and_accessible_on_a_dark_phone(reader, site):
    page, found = reader.page, {}
    page.set_viewport_size(PHONE)
    for address in every_page(reader, site, "lang=nl&theme=dark"):
        route = address.split("/")[0]
        assert reader.text("h1") != Catalogue("nl")("frame.not_found"), address
        expect(page.locator(".fictional")).to_be_in_viewport()
        assert route in ("guide", "members") or page.locator(".plot .main-svg, .motion").count(), address
        assert route != "motion" or page.locator("a[href^=http]").count() == 0
        found[address] = faults(reader) + (axe_violations(reader) if AXE.exists() else [])
    assert found == {address: [] for address in found}
    if not AXE.exists():
        pytest.skip(f"all held, but the accessibility check {AXE_MISSING}")


def test_a_first_visit_is_light_to_load_and_follows_the_browser_until_the_reader_switches(browser, site, demo_db):
    [(count, first_day)] = rows(demo_db, "select count(*), min(date) from motions")
    reader = Reader(browser, locale="nl-BE")
    reader.page.emulate_media(color_scheme="dark")
    page = reader.visit(site)
    assert sum(Path(url2pathname(urlsplit(url).path)).stat().st_size for url in reader.files) <= 6_000_000
    assert [url for url in reader.files if "/scripts/search/" in url] == []
    assert reader.text(".standfirst").startswith(f"{count:,} stemmingen".replace(",", "."))
    assert in_dutch(first_day) in reader.text(".standfirst")
    paper = "document.querySelector('.plot').layout.paper_bgcolor"
    assert page.evaluate(paper) == "#171716"

    page.get_by_role("link", name="Methode").click()
    page.get_by_role("button", name="English").click()
    page.get_by_role("button", name="Light theme").click()
    expect(page.get_by_role("button", name="Dark theme")).to_be_focused()
    assert page.url.endswith("#/method?lang=en")
    assert page.evaluate("[...document.querySelectorAll(`a[href^='#']`)].every(link => /lang=en/.test(link.hash))")
    page.go_back()
    expect(page.locator("h1")).to_have_text("Where the parties stand, by how they vote")
    reader.settle()
    assert (page.locator("html").get_attribute("lang"), page.evaluate(paper)) == ("en", "#ffffff")
    assert reader.problems == []
    page.close()


def test_any_colour_of_a_party_shows_on_the_dark_paper_and_under_its_label(reader, site):
    contrasts = reader.visit(site, "method?theme=dark").evaluate(
        """() => ["#000000", "#242b57", "#00582a", "#7a1712", "#1f3fd0", "#00ae41", "#ffffff"].map(own => {
            PARTY_COLOURS.set("any", own);
            const colour = colourOf("any");
            const [a, b, c] = [PAPER, colour, textOn(colour)].map(one => brightness(one) + 0.05);
            return [b / a, Math.max(b / c, c / b)];
        })"""
    )
    assert all(on_paper >= 3 and of_label >= 4 for on_paper, of_label in contrasts)


def test_a_picture_is_light_and_has_its_dates_denominators_key_and_source_but_no_hint(reader, site, demo_db):
    [(cabinet, first_day)] = rows(demo_db, "select arg_max(cabinet, first_day), max(first_day) from cabinet_names")
    page = reader.visit(site, f"agreement?{urlencode({'period': cabinet.upper(), 'lang': 'nl', 'theme': 'dark'})}")
    assert in_dutch(first_day) in reader.text(".filters .dates")
    assert "Kies een vak" in reader.text("figcaption")
    counts = [int(row["Stemmingen"]) for row in reader.csv_rows(page.locator("chart-figure"))]
    picture = ElementTree.parse(reader.download(page, "Bewaar SVG").path()).getroot()
    said = " ".join(picture.itertext())
    assert f"onder het kabinet-{cabinet}" in said
    assert re.search(
        rf"van {in_dutch(first_day)[:-5]} tot en met .* per paar [\d.]+ tot {max(counts):,}", said.replace(".", ",")
    )
    assert "ook unanieme" in said and "FICTIEVE GEGEVENS" in said and "Kies" not in said
    markup = ElementTree.tostring(picture, encoding="unicode")
    assert 'fill="#ffffff"' in markup and "236, 235, 230" not in markup and "ecebe6" not in markup
    assert "font-family: 'Helvetica Neue'" in markup
    assert page.evaluate("THEME") == "dark"


def test_typing_a_name_in_a_closed_list_chooses_that_party_in_one_step(reader, site):
    page = reader.visit(site, "agreement?period=all")
    field = page.get_by_label("Party", exact=True)
    page.evaluate("() => { window.steps = 0; onhashchange = () => steps++; }")
    names = field.locator("option").all_inner_texts()
    party = next(name for at, name in enumerate(names) if name[0] in [earlier[0] for earlier in names[:at]])
    field.press_sequentially(party, delay=80)
    page.keyboard.press("Tab")
    expect(page.get_by_label("Party", exact=True)).to_have_value(party)
    page.wait_for_url(f"**&{urlencode({'a': party})}")
    reader.settle()
    expect(page.get_by_label("Compared with")).to_be_focused()
    assert page.evaluate("steps") == 1


def test_an_address_may_have_any_letter_case_and_a_trailing_slash(reader, site, demo_db, pair):
    [(window, motion, title)] = rows(demo_db, "select window_id, motion_id, title from motions order by all limit 1")
    a, b = (quote(party.swapcase()) for party in pair)
    said = {
        f"Agreement/?period=ALL&a={a}&b={b}": f"{pair[0]} and {pair[1]} voted alike in",
        "agreement?a=nobody": "No party called “nobody”",
        f"compass/?quarter={window.lower()}": f"In {window.replace('-', ' ')}",
        f"motion/{motion}/": title,
    }
    for address, sentence in said.items():
        expect(reader.visit(site, address).locator("main")).to_contain_text(sentence)


def test_a_phone_shows_all_labels_and_the_answer_and_back_finds_the_list_as_it_was_left(reader, site, pair):
    reader.page.set_viewport_size(PHONE)
    page = reader.visit(site, "agreement?period=all")
    plot = page.locator(".plot")
    count = plot.evaluate("plot => plot.data[0].z.length")
    assert [plot.locator(f".{name}tick text:visible").count() for name in "xy"] == [count, count]
    reader.click_point(plot, count - 1, 0)
    expect(page.locator("[data-selection] > p").first).to_be_in_viewport(ratio=1)

    page.get_by_role("button", name="Table").click()
    page.locator("aside .more").click()
    expect(page.locator(".motion")).to_have_count(35)
    link = page.locator(".motion .title").last
    link.click()
    expect(page.locator(".verdict")).to_be_visible()
    page.go_back()
    expect(page.locator("aside .motion")).to_have_count(35)
    expect(link).to_be_in_viewport()
    expect(page.locator("chart-figure table")).to_be_visible()


def test_the_embed_code_shows_that_chart_alone_in_another_page(reader, site, demo_db, tmp_path):
    [(window,)] = rows(demo_db, "select max(window_id) from party_positions")
    expect(reader.visit(site, "method?chart=pie").locator("main")).to_contain_text("no chart called “pie”")
    page = reader.visit(site, "compass?trails=off")
    page.get_by_role("button", name="Embed").click()
    code = page.locator(".embed textarea").input_value()
    assert f"trails=off&chart=compass&lang=en&theme=light&quarter={window}" in html.unescape(code)
    (tmp_path / "article.html").write_text(f"<!doctype html><meta charset=utf-8>{code}", encoding="utf-8")
    page.goto((tmp_path / "article.html").as_uri())
    frame = page.frame_locator("iframe")
    expect(frame.locator(".plot .point").first).to_be_visible()
    expect(frame.get_by_role("heading")).to_have_text([re.compile("^Where the parties of the")])
    expect(frame.get_by_role("navigation")).to_be_hidden()
    assert frame.locator("html").evaluate("root => root.scrollHeight <= innerHeight")
    link = frame.locator(".credit").get_by_role("link")
    link.evaluate("link => link.addEventListener('click', event => event.preventDefault())")
    link.click()
    assert link.get_attribute("target") == "_blank"
    assert link.get_attribute("href") == f"#/compass?trails=off&lang=en&quarter={window}"


def test_the_single_chart_words_its_selection_and_seats_in_both_languages(
    reader, demo_db, demo_settings, tmp_path, pair
):
    [(cabinet,)] = rows(demo_db, "select arg_min(cabinet, first_day) from cabinet_names")
    found = compass(
        demo_db, demo_settings, cabinet, kind="motion", outcome=["adopted", "tied"], left=pair[:1], right=pair[1:]
    )
    write_compass_chart(demo_db, found, tmp_path / "chart.html")
    page = reader.page
    page.goto(f"{(tmp_path / 'chart.html').as_uri()}?lang=nl")
    expect(page.locator("h3")).to_contain_text(f"kabinet-{cabinet}, alleen moties, aangenomen of stemmen staakten")
    assert f"zetels bij de laatste stemming, op {in_dutch(found.basis.last_day)}." in reader.text("figcaption")
    assert f"De eerste as loopt van {pair[0]} naar {pair[1]}" in reader.text("figcaption")
    assert faults(reader) == []
    seats = """select party, party_size from party_votes where date = ?"""
    drawn = {(row["Fractie"], int(row["Zetels"])) for row in reader.csv_rows(page) if row["Zetels"] != "0"}
    assert drawn and drawn <= set(rows(demo_db, seats, found.basis.last_day))
    page.get_by_role("button", name="English").click()
    expect(page.locator("h3")).to_contain_text(f"{cabinet} cabinet, kind motion, adopted or tied")
