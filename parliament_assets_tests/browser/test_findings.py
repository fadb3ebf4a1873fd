"""The findings on the pages of a party, a motion, the topics and the findings themselves."""

import pytest
from playwright.sync_api import expect

from parliament_assets.site.build import write_site
from parliament_assets_tests.support.eventful import MOVERS, eventful_warehouse

PAGES = ["parties", "party/Right", "party/Bloc", "motion/again", "findings", "topics", "topics?topic=1"]


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    write_site(eventful_warehouse(), folder := tmp_path_factory.mktemp("eventful") / "site")
    return folder


def section(page, heading):
    return page.locator("section", has=page.get_by_role("heading", level=2, name=heading))


def chart_rows(page, name):
    return page.evaluate(
        "name => [...document.querySelectorAll('chart-figure')].find(one => one.chart.name === name).chart.rows()", name
    )


def test_a_party_says_whether_it_moved_and_when_it_left_the_cabinet(reader, site):
    page = reader.visit(site, "party/rIGHT?period=Kort")
    expect(page.locator(".standfirst")).to_contain_text("in the Kort cabinet until it left on 15 August 2024.")
    moved = section(page, "Did it move?")
    expect(moved.locator(".introduction")).to_contain_text("Yes. Its votes show a turning point")
    expect(moved.locator(".chronology > li")).to_contain_text(
        [
            "joined the Kort cabinet on 1 February 2024",
            "left the Kort cabinet on 15 August 2024",
            "Right moved down on the compass from about 15 August 2024",
        ]
    )
    expect(moved).to_contain_text("By the votes alone it is 10 September 2024.")
    moved.locator(".chronology summary").click()
    expect(moved.locator(".chronology .motion")).to_contain_text("Right voted for.")
    [saved] = reader.csv_rows(moved)
    assert "down" in saved.values() and "0.05" in saved.values()


def test_no_turning_point_is_not_standing_still_and_a_next_cabinet_is_no_exit(reader, site):
    moved = section(reader.visit(site, "party/Mid"), "Did it move?")
    expect(moved.locator(".introduction")).to_contain_text("beyond chance in 1 of its 1 quarterly steps")
    expect(moved.locator(".chronology > li")).to_have_text(["The party joined the Kort cabinet on 1 February 2024."])
    expect(reader.visit(site, "party/Red").locator("main")).to_contain_text("The votes do not settle that.")


def test_a_reversal_shows_both_requests_in_the_period_of_the_later_vote(reader, site):
    page = reader.visit(site, "party/Right?period=2024-Q3")
    expect(page.locator(".reversal h3")).to_have_text("Right: first against, then for")
    expect(page.locator(".reversal blockquote")).to_contain_text(["verzoekt de regering de brug te bouwen", "again"])
    expect(page.locator(".reversal .side")).to_have_text(
        ["Against: Right (in the cabinet)", "For: Right (not in the cabinet)"]
    )
    for address in ("party/Right?period=2024-Q2", "party/Mid"):
        expect(reader.visit(site, address).locator("main")).to_contain_text("No reversal was found.")
    expect(reader.visit(site, "party/Red?period=Lang").locator("main")).to_contain_text(
        "no vote under the Lang cabinet"
    )


def test_a_track_joins_at_a_merger_and_marks_a_rename(reader, site):
    page = reader.visit(site, "party/Bloc")
    joins = page.evaluate("trackOf('Bloc').joins.map(({ from, to }) => [from.party, from.window_id, to.window_id])")
    assert joins == [["Green", "2024-Q2", "2024-Q2"], ["Red", "2024-Q2", "2024-Q2"], ["Bloc", "2024-Q3", "2024-Q4"]]
    labels = page.locator("chart-figure").nth(1).locator(".textpoint text").all_text_contents()
    assert {"Green, 2024 Q1", "Red, 2024 Q1", "Merger: Bloc, 2024 Q2", "Renamed Front, 2024 Q4"} <= set(labels)


@pytest.mark.parametrize("party", ["Bloc", "Right"])
def test_no_label_of_a_track_lies_on_another_or_under_an_arrowhead(reader, site, party):
    plot = reader.visit(site, f"party/{party}").locator(".plot").nth(1)
    boxes = "nodes => nodes.map(node => node.getBoundingClientRect().toJSON())"
    labels = plot.locator(".textpoint text").evaluate_all(boxes)
    [head] = plot.locator(".annotation-arrow-g path:nth-child(2)").evaluate_all(boxes)
    assert len(labels) >= 3
    for at, a in enumerate(labels):
        for b in [head, *labels[:at]]:
            assert a["right"] < b["left"] or b["right"] < a["left"] or a["bottom"] < b["top"] or b["bottom"] < a["top"]


def test_a_motion_has_its_history_apart_from_its_relatives_and_links_its_case(reader, site):
    page = reader.visit(site, "motion/again")
    expect(page.locator(".history .title")).to_have_text(["Motie asked", "Motie again", "Motie nearly"])
    expect(page.locator(".history .remark")).to_contain_text(
        ["1 of 3 parties changed sides.", "This vote", "the difference may matter. 1 of 3 parties voted differently."]
    )
    expect(page.locator(".loose .title")).to_have_text(["Motie akin"])
    expect(page.locator(".versions .motion")).to_contain_text("Motie undecidedAn earlier vote on the same case.")
    expect(page.locator(".facts a[href*='motions?dossier=36000&chapters=off']")).to_have_count(1)
    expect(reader.visit(site, "motion/nearly").locator(".kicker a[href*='week/2025-W01']")).to_have_count(1)


def test_a_list_keeps_all_that_tie_and_all_that_moved(reader, site):
    closest = section(reader.visit(site, "findings"), "The closest votes")
    expect(closest).to_contain_text("The 27 closest of 52 votes")
    assert len(reader.csv_rows(closest)) == 27
    saved = reader.csv_rows(section(reader.visit(site, "findings?period=2024-Q4"), "The closest votes"))
    assert [list(row.values())[-3:-1] for row in saved] == [["10", "for"], ["140", "for"]]
    news = reader.visit(site, "compass?quarter=2024-Q3").locator("p", has_text="beyond chance for").inner_text()
    assert [party for party in MOVERS if f"{party} (down)" in news] == MOVERS


def test_a_topic_places_the_parties_and_is_silent_where_votes_are_thin(reader, site):
    for address in ("topics?topic=1", "findings"):
        rows = chart_rows(reader.visit(site, address), "topic-sides")
        assert {row["party"]: (row["votes_with_right"], row["dividing_votes"]) for row in rows} == {
            "Green": (0, 27),
            "Red": (0, 27),
            "Mid": (8, 26),
            "Right": (27, 27),
        }
    assert "Of the 32 votes on it from 16 January to 31 December 2024, only the 27" in reader.text()
    assert [row["votes_on_all_subjects"] for row in rows] == [47, 47, 46, 47]
    assert [row["topic"] for row in chart_rows(reader.visit(site, "party/Mid"), "topic-sides")] == ["brug"]
    for address in ("topics?topic=2", "topics?topic=1&period=Kort", "findings?topic=1&period=2024-Q2"):
        expect(reader.visit(site, address).locator("main")).to_contain_text("Too few votes on this topic")
    assert len(chart_rows(reader.visit(site, "topics?period=Kort"), "map")) == 18 + 20 + 4


def test_each_chart_has_a_name_its_dates_and_named_columns_and_no_instructions(reader, site):
    charts = """() => Promise.all([...document.querySelectorAll("chart-figure")].map(async ({ chart }) => ({
        name: chart.name,
        saved: [chart.basis, chart.note].join(" "),
        unnamed: Object.keys((await chart.rows())[0]).filter(name => !hasText(`columns.${name}`)),
    })))"""
    for address in PAGES:
        found = reader.visit(site, f"{address}{'&' if '?' in address else '?'}lang=nl").evaluate(charts)
        if address != "parties":  # no submitters are known here
            assert len({chart["name"] for chart in found}) == len(found) > 0, address
        for chart in found:
            assert "2024" in chart["saved"] and "Kies " not in chart["saved"], chart
            assert chart["unnamed"] == [], chart
