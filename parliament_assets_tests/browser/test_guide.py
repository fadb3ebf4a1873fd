"""The voting guide as a reader takes it, checked against the demo's warehouse."""

import math

import pytest
from playwright.sync_api import expect

from parliament_assets.site.guide.questions import default_guide
from parliament_assets_tests.support.browser import PHONE
from parliament_assets_tests.support.warehouse import rows

STORE = "answers => guideAnswers.write(answers)"


@pytest.fixture(scope="module")
def ids(demo_db):
    return [question.motion_id for question in default_guide(demo_db).questions]


@pytest.fixture
def page(reader, site):
    reader.visit(site, "guide/1").evaluate(STORE, {})
    return reader.visit(site, "guide")


def result(reader, site, answers):
    reader.visit(site, "guide").evaluate(STORE, answers)
    return reader.visit(site, "guide/result")


def votes_of(db, party, ids):
    query = "select motion_id, vote from party_votes where party = ? and vote in ('voor', 'tegen') and not is_mistake"
    votes = dict(rows(db, query, party))
    return {motion_id: votes.get(motion_id, "skipped") for motion_id in ids}


def place(page):
    diamond = "plot => plot.data.find(trace => trace.marker?.symbol === 'diamond')"
    trace = page.locator(".plot").evaluate(diamond)
    return trace["x"][0], trace["y"][0]


def latest_places(db):
    query = (
        "select party, x, y from party_positions where not is_gone qualify rank() over (order by window_id desc) = 1"
    )
    return {party: xy for party, *xy in rows(db, query)}


def test_a_reader_on_a_phone_answers_blind_and_the_answers_stay_in_the_browser(reader, site, page, ids, demo_db):
    page.set_viewport_size(PHONE)
    parties = latest_places(demo_db)
    answers = votes_of(demo_db, party := min(parties), ids) | {ids[3]: "skipped"}
    submitters = "select unnest(submitters).name from motions where motion_id = ?"
    expect(page.get_by_role("link", name="Start")).to_have_attribute("href", "#/guide/1")
    page.evaluate(STORE, dict(list(answers.items())[:20]))
    reader.visit(site, "guide?lang=nl").get_by_role("link", name="Ga verder").click()
    for step, (motion_id, answer) in enumerate(list(answers.items())[20:], 21):
        expect(page.locator(".guide-statement")).to_contain_text(f"Vraag {step} van 25")
        assert page.url.endswith(f"#/guide/{step}?lang=nl")
        shown = page.locator("main").text_content()
        assert not [
            name for name in [*parties, *(name for (name,) in rows(demo_db, submitters, motion_id))] if name in shown
        ]
        page.locator(f".guide-choices .{answer}").press("Enter")
    count = sum(answer != "skipped" for answer in answers.values())
    expect(page.locator("h1")).to_have_text(f"Meeste overeenkomst: {party}")
    assert f"in {count} van de {count} gevallen" in reader.text(".standfirst")
    assert page.url.endswith("#/guide/result?lang=nl")
    assert party not in page.title()
    assert not reader.overflows()

    reader.visit(site, "guide/result?lang=en").reload()
    expect(page.locator("h1")).to_have_text(f"Most agreement: {party}")
    page.get_by_role("link", name="Change your answer to question 4").click()
    expect(page.get_by_role("button", name="Skip", exact=True)).to_have_attribute("aria-pressed", "true")
    page.get_by_role("button", name="For", exact=True).click()
    expect(page.locator(".guide-votes > li").nth(3)).to_contain_text("You voted for")
    page.get_by_role("button", name="Erase my answers").click()
    expect(page.get_by_text("Your answers have been erased.")).to_be_focused()
    assert page.evaluate("localStorage.getItem(guideAnswers.key)") is None


def test_answering_as_any_seated_party_puts_it_first_and_lands_near_it(reader, site, page, ids, demo_db):
    for party, xy in latest_places(demo_db).items():
        result(reader, site, votes_of(demo_db, party, ids))
        assert reader.text("h1") == f"Most agreement: {party}"
        assert math.dist(place(page), xy) < 0.15, party


def test_yes_to_everything_favours_neither_side_and_shows_each_denominator(reader, site, page, ids, demo_db):
    result(reader, site, dict.fromkeys(ids, "voor"))
    places = latest_places(demo_db)
    middle = sum(x for x, _ in places.values()) / len(places)
    assert abs(place(page)[0] - middle) < 0.15
    assert "this result says little" in reader.text(".standfirst")
    names, counts = (page.locator(f".guide-ranking .{part}").all_inner_texts() for part in ("name", "count"))
    shown = dict(zip(names, counts, strict=True))
    cast = {party: [vote for vote in votes_of(demo_db, party, ids).values() if vote != "skipped"] for party in places}
    assert shown == {party: f"{votes.count('voor')} of {len(votes)}" for party, votes in cast.items()}
    saved = reader.csv_rows(page.locator("section:has(.guide-votes)"))
    assert [row["your_answer"] for row in saved] == ["For"] * 25
    assert {party: [row[party] for row in saved].count("For") for party in places} == {
        party: votes.count("voor") for party, votes in cast.items()
    }


def test_a_tie_is_shown_as_one_and_few_answers_give_no_verdict(reader, site, page, ids, demo_db):
    one, other = sorted(latest_places(demo_db), key=latest_places(demo_db).get)[:2]
    theirs = votes_of(demo_db, other, ids)
    shared = {key: vote for key, vote in votes_of(demo_db, one, ids).items() if vote == theirs[key] != "skipped"}
    result(reader, site, shared)
    assert reader.text("h1").startswith("Tied at the top")
    assert one in reader.text("h1")
    assert other in reader.text("h1")
    assert page.locator(".guide-ranking .rank").all_inner_texts()[:2] == ["1", "1"]

    result(reader, site, dict.fromkeys(ids[:9], "voor") | {"a motion of an earlier guide": "voor", ids[9]: "odd"})
    assert reader.text("h1") == "No result yet"
    assert page.locator(".guide-ranking, .plot").count() == 0
    assert page.locator(".guide-votes > li").count() == 9
    expect(page.get_by_role("link", name="Continue")).to_have_attribute("href", "#/guide/10")


def test_a_party_with_few_votes_is_counted_but_not_ranked(page):
    ranks = page.evaluate(
        """() => agreementWith(
            [{ party: "New" }, { party: "Old" }],
            [["voor", "voor"], ["unseated", "tegen"], ["vergissing", "voor"]].map(votes => ({ answer: "voor", votes })),
        ).map(({ party, rank, same, compared }) => [party, rank, same, compared])"""
    )
    assert ranks == [["Old", 1, 2, 3], ["New", None, 1, 1]]
