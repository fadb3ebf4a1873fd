"""The week, a member and the explorer say what `parliament week`, `member` and `votes` say."""

import shutil
from datetime import date, timedelta
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from parliament_assets.quarters import today
from parliament_assets.queries.member_record import member
from parliament_assets.queries.periods import Period
from parliament_assets.queries.votes import votes
from parliament_assets.queries.week import week
from parliament_assets.site.build import write_site
from parliament_assets.warehouse.writing import write_info
from parliament_assets_tests.support.browser import drop_plotly
from parliament_assets_tests.support.small_chamber import small_chamber
from parliament_assets_tests.support.warehouse import rows

IDS = "links => links.map(link => link.hash.split('?')[0].split('/').at(-1))"


@pytest.fixture(scope="module")
def db():
    db = small_chamber()
    db.execute("""
        insert into windows (window_id, status) values ('2025-Q2', 'fitted');
        update party_positions set y = 0;
        update motions set dossier_links = [{case_id: 'x', dossier_id: 'y', dossier: '36600-B'}] where motion_id = '5';
        insert into mp_metadata (mp_id, mp_name, party, entry_date, exit_date, source) values
            ('an', 'An de Wit', 'SP', '2006-11-30', '2010-06-16', 'seats'),
            ('an', 'An de Wit', 'SP', '2011-03-01', '2012-09-19', 'seats')""")
    write_info(db, {"chamber": "Tweede Kamer", "is_fictional": "false"})
    return db


@pytest.fixture(scope="module")
def site(browser, db, tmp_path_factory):
    write_site(db, folder := tmp_path_factory.mktemp("small") / "site")
    return folder


def listed(within):
    within.evaluate("part => { for (let more; (more = part.querySelector('.more:not([hidden])')); ) more.click() }")
    return within.locator(".motion .title").evaluate_all(IDS)


def test_a_member_is_found_by_name_and_has_the_record_of_the_command(reader, demo_settings, demo_db):
    [(mp_id,)] = rows(demo_db, "select mp_id from mp_own_positions order by count_motions desc, mp_id limit 1")
    found = member(demo_db, mp_id)
    page = reader.visit(demo_settings.site_dir, "members")
    page.get_by_role("searchbox").fill(found.name.upper())
    page.get_by_role("link", name=found.name, exact=True).click()
    expect(page.locator("h1")).to_have_text(found.name)
    assert len([url for url in reader.files if "/data/member-" in url]) == 1

    def saved(part, *names):
        return [tuple(row[name] for name in names) for row in reader.csv_rows(part)]

    def counts(heading):
        return page.locator(".counts", has=page.get_by_role("heading", name=heading))

    assert saved(page.locator("main"), "motion_id") == [(one.motion_id,) for one in found.motions]
    assert saved(counts("By party"), "party", "motions_signed", "count_filed") == [
        tuple(map(str, one)) for one in found.cosigners.parties
    ]
    assert saved(counts("By member"), "mp_id", "member", "party", "motions_signed", "count_filed") == [
        tuple(map(str, one)) for one in found.cosigners.members
    ]
    positions = saved(page.locator("chart-figure"), "own_position", "standard_error", "colleagues_position")
    assert [tuple(float(value) if value else None for value in row) for row in positions] == [
        (one.x, one.x_se, one.colleagues_x) for one in found.own_positions if one.x is not None
    ]
    assert f"This site has {found.roll_calls.count_held} roll calls" in reader.text()


def test_a_week_lists_the_votes_of_the_command(reader, site, db, demo_settings, demo_db):
    [(dissent_day,)] = rows(demo_db, "select max(date) from recorded_votes where is_rebellion")
    for folder, warehouse, day in [
        (demo_settings.site_dir, demo_db, dissent_day),
        (site, db, "2025-06-08"),
        (site, db, ""),
    ]:
        page, found = reader.visit(folder, f"week/{day}"), week(warehouse, day or None)
        parts = {
            "closest": found.closest,
            "advice": found.against_advice,
            "splits": found.coalition_splits,
            "dissent": found.dissent,
        }
        for name, expected in parts.items():
            ids = list(dict.fromkeys(vote.motion_id for vote in expected))
            assert listed(page.locator(f"[data-part={name}]")) == ids, (day, name)
        saved = reader.csv_rows(page.locator("section").last)
        assert {row["motion_id"] for row in saved} == set(found.votes)
        reversed_ids = {one.motion.motion_id for one in found.reversals}
        assert {row["motion_id"] for row in saved if row["has_reversal"] == "true"} == reversed_ids


@pytest.mark.parametrize(
    ("address", "texts"),
    [
        (
            "week/2025-w23",
            [
                "There are 4 votes on record for Tuesday 3 June 2025.",
                "2 adopted, 1 rejected, 1 tied or undecided. One vote was unanimous.",
                "Declared a mistake afterwards by Oud",
                "It was voted on again on 10 June 2025: rejected 2–4.",
                "advised against 2 proposals. The Kamer adopted one all the same. The source gives no advice for one",
                "opposite sides in 1 of the 4 votes",
            ],
        ),
        ("week", ["The latest week with votes", "SP (most)", "Dik Dam (SP) voted against, unlike their party."]),
        ("week", ["at least one party took the other side", "Nieuw: "]),
        ("week?lang=nl", ["Week 24 van 2025", "Van dinsdag 10 juni 2025 zijn 3 stemmingen bekend."]),
        ("week/2026-W53", ["28 December 2026 to 3 January 2027", "No votes", "Earlier: week 24 of 2025"]),
        (f"week/{today()}", ["This week so far"]),
        ("week/2025-W53", ["2025 has no week 53."]),
        ("week/2025-02-30", ["is not a week"]),
        ("member/an", ["the first submitter of 2 motions", "no submitter for one motion", "A topic fits 1 of the 2"]),
        ("member/dam", ["Dik Dam voted in one.", "One went against that line.", "Voted against; the party (SP)"]),
        ("member/wit", ["2 members."]),
        ("member/nobody", ["No member has the name or id “nobody”."]),
        ("party/SP", ["2006–2012, 2025–"]),
        ("motions?advice=ontraden", ["Left out are 4 votes that might belong, because the source gives no advice"]),
        ("motions?for=oud", ["In one vote a chosen party said afterwards that it had made a mistake"]),
        ("motions?for=SP,XYZ", ["No party called “XYZ” voted"]),
    ],
)
def test_what_a_page_says(reader, site, address, texts):
    expect(reader.visit(site, address).locator("main")).to_contain_text(texts[0])
    shown = reader.page.locator("main").text_content()
    assert [text for text in texts if text not in shown] == []


def test_a_script_counts_weeks_as_python_does(reader, site):
    days = [date(year, 1, 1) + timedelta(step) for year in range(2008, 2040) for step in range(-8, 9)]
    counted = reader.visit(site, "week").evaluate(
        "days => days.map(weekOfDay).map(week => [week, ...Object.values(weekDays(week))])", list(map(str, days))
    )
    assert counted == [list(map(str, Period.week_of(day))) for day in days]


SELECTIONS = [
    ({"dossier": "36600"}, "521"),
    ({"dossier": "36 600 xiv, 36600-b"}, "52"),
    ({"dossier": "een WET"}, "4"),
    ({"advice": "ONTRADEN"}, "21"),
    ({"roll-call": "on"}, "7"),
    ({"roll-call": "off", "kind": "amendment"}, "5"),
    ({"for": "sp,oud", "against": "vvd"}, "531"),
    ({"against": "Nieuw", "outcome": "rejected"}, "72"),
    ({"submitter": "vvd", "for": "SP"}, "731"),
]


@pytest.mark.parametrize(("parameters", "expected"), SELECTIONS)
def test_the_explorer_selects_what_the_command_does(reader, site, db, parameters, expected):
    keywords = {"for": "for_", "submitter": "signer", "roll-call": "roll_call"}
    selection = {keywords.get(key, key): {"on": True, "off": False}.get(text, text) for key, text in parameters.items()}
    page = reader.visit(site, f"motions?{urlencode(parameters)}")
    assert listed(page.locator(".results")) == [vote.motion_id for vote in votes(db, **selection).votes] == [*expected]


def test_a_dossier_is_listed_without_its_chapters_until_the_reader_asks(reader, site):
    page = reader.visit(site, "motions?dossier=36600&chapters=off")
    assert listed(page.locator(".results")) == ["1"]
    page.get_by_label("Include the dossier’s chapters").check()
    expect(page.locator(".results .motion")).to_have_count(3)
    assert listed(reader.visit(site, "motions?dossier=36600-b&chapters=off").locator(".results")) == ["5"]


def test_the_controls_keep_their_focus_and_the_selection_is_saved(reader, site):
    page = reader.visit(site, "motions")
    page.get_by_label("Submitter", exact=True).press_sequentially("SP")
    page.get_by_label("Dossier").press_sequentially("36600")
    page.get_by_text("Who voted for or against").click()
    page.get_by_role("group", name="Voted against").get_by_label("Nieuw / Oud").check()
    page.reload()
    reader.settle()
    saved = reader.csv_rows(page.locator(".results"))
    assert [(row["motion_id"], row["dossier"], row["cabinet_advice"]) for row in saved] == [
        ("2", "36600-XIV", "Ontraden")
    ]


def test_a_failed_load_is_one_message_and_the_next_keystroke_tries_again(reader, site, tmp_path):
    copy = shutil.copytree(site, tmp_path / "site", ignore=shutil.ignore_patterns("words-0.js"))
    page = reader.visit(drop_plotly(copy), "motions")
    page.get_by_role("searchbox").press_sequentially("asie", delay=20)
    expect(page.get_by_role("status")).to_contain_text("could not be loaded")
    reader.settle()
    assert page.get_by_role("alert").count() == 0
    shutil.copy(site / "data" / "words-0.js", copy / "data")
    page.keyboard.press("l")
    expect(page.get_by_role("status")).to_contain_text("1 vote")
    reader.problems[:] = [problem for problem in reader.problems if "ERR_FILE_NOT_FOUND" not in problem]
