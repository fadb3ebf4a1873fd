"""The feed as a feed reader gets it, and the setting that its links come from."""

import shutil
from datetime import UTC, datetime
from urllib.parse import urlsplit

import feedparser
import pytest
from lxml import etree

from parliament_assets.errors import ParliamentError
from parliament_assets.orchestration.runs import outputs
from parliament_assets.orchestration.runs.chambers import ledger_of
from parliament_assets.settings import load_settings
from parliament_assets.site.build import write_site
from parliament_assets.warehouse.writing import write_info
from parliament_assets_tests.support.awkward import MARKUP
from parliament_assets_tests.support.ballots import ballot, modelled

ATOM = "{http://www.w3.org/2005/Atom}"
ADDRESS = "https://example.org/kamer/"
STARTED = datetime.now(UTC).replace(microsecond=0)
ADOPTED = {"outcome": "aangenomen", "is_adopted": True}
BALLOTS = [
    ballot("a/b", "A+76 B-74", "2020-12-31", **ADOPTED, title=f"{MARKUP}\x0b]]>", cabinet_advice="Ontraden"),
    ballot("b", "A+70 B-80", "2021-01-01", outcome="verworpen", is_adopted=False),
    ballot("c", "A+75 B-75", "2024-12-30", outcome="gestaakt", title=None),
]


def written(folder, *ballots, site_url=None, is_fictional="false"):
    db = modelled(*ballots)
    write_info(db, {"chamber": "Tweede Kamer", "is_fictional": is_fictional})
    write_site(db, folder, site_url=site_url)
    return folder


def read(site, name="feed.xml"):
    headers = {"content-location": f"https://host.example/any/{name}", "content-type": "application/atom+xml"}
    feed = feedparser.parse((site / name).read_bytes(), response_headers=headers)
    assert (feed.bozo, feed.version) == (False, "atom10")
    return feed


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return written(tmp_path_factory.mktemp("feed"), *BALLOTS)


@pytest.fixture(scope="module")
def moved(site, tmp_path_factory):
    """Written again at an address, after the source corrected a tally of the earlier week."""
    folder = shutil.copytree(site, tmp_path_factory.mktemp("moved") / "site")
    corrected = ballot("b", "A+71 B-79", "2021-01-01", outcome="verworpen", is_adopted=False)
    return written(folder, BALLOTS[0], corrected, BALLOTS[2], site_url=ADDRESS, is_fictional="true")


def test_each_iso_week_is_an_entry_in_each_language(site):
    dutch, english = read(site), read(site, "feed-en.xml")
    assert [entry.title for entry in dutch.entries] == [
        "Week 1 van 2025: één stemming",
        "Week 53 van 2020: 2 stemmingen",
    ]
    assert [entry.summary for entry in english.entries] == [
        "One vote is on record for 30 December 2024. The result: 0 adopted, 0 rejected, 1 tied or undecided.",
        "There are 2 votes on record for 31 December 2020 and 1 January 2021. The result: 1 adopted, 1 rejected.",
    ]
    assert len({one.id for feed in (dutch, english) for one in (feed.feed, *feed.entries)}) == 6
    page = (site / "index.html").read_text(encoding="utf-8")
    assert 'href="feed.xml"' in page and 'href="feed-en.xml"' in page


def test_it_has_what_atom_requires_and_a_title_stays_text(site):
    feed = etree.parse(site / "feed.xml").getroot()
    assert feed.findtext(f"{ATOM}author/{ATOM}name")
    for part in (feed, *feed.findall(f"{ATOM}entry")):
        [identifier], [_], [updated] = (part.findall(ATOM + name) for name in ("id", "title", "updated"))
        assert urlsplit(identifier.text).scheme == "urn" and datetime.fromisoformat(updated.text).tzinfo
        assert len(part.findall(f"{ATOM}link[@rel='alternate']")) == 1
    assert feed.xpath("//*[contains(@href, 'a%2Fb')]/text()") == [f"{MARKUP} ]]>"] * 2


def test_links_follow_the_address_or_else_the_place_of_the_feed(site, moved):
    assert read(site).entries[1].link == "https://host.example/any/index.html#/week/2020-W53?lang=nl"
    assert read(moved, "feed-en.xml").entries[1].link == f"{ADDRESS}index.html#/week/2020-W53?lang=en"
    assert all(link.startswith(ADDRESS) for link in etree.parse(moved / "feed.xml").xpath("//@href"))


def test_ids_last_and_only_news_is_an_update(site, moved):
    before, after = read(site), read(moved)
    assert [one.id for one in (before.feed, *before.entries)] == [one.id for one in (after.feed, *after.entries)]
    assert [entry.updated for entry in before.entries] == ["2024-12-30T22:59:59Z", "2021-01-01T22:59:59Z"]
    assert after.entries[0].updated == before.entries[0].updated == before.feed.updated
    assert after.feed.updated == after.entries[1].updated == read(moved, "feed-en.xml").feed.updated
    assert STARTED <= datetime.fromisoformat(after.feed.updated) <= datetime.now(UTC)
    assert all("fictieve" in one.title for one in (after.feed, *after.entries))


@pytest.mark.parametrize("typed", [ADDRESS, ADDRESS[:-1], f" {ADDRESS}index.html"])
def test_an_address_names_the_folder(typed):
    assert load_settings(site_url=typed).site_address == ADDRESS


@pytest.mark.parametrize(
    "typed",
    [
        "example.org",
        "ftp://example.org",
        "https://",
        f"{ADDRESS}?a=1",
        f"{ADDRESS}#/",
        f"{ADDRESS}a b",
        f'{ADDRESS}"',
        "https://me:secret@example.org",
    ],
)
def test_what_cannot_start_a_link_is_refused(typed):
    with pytest.raises(ParliamentError, match=r"PARLIAMENT_SITE_URL cannot be .* such as") as refused:
        load_settings(site_url=typed)
    assert "secret" not in str(refused.value)


def test_another_address_makes_the_site_stale_and_a_run_without_one_keeps_it(tmp_path):
    db = modelled(*BALLOTS)
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / "index.html").touch()

    def run(site_url):
        settings = load_settings(data_dir=tmp_path, site_url=site_url)
        is_stale = outputs.SITE in outputs.stale_folders(settings, ledger := ledger_of(db, settings))
        outputs.record_folder(settings, ledger, outputs.SITE)
        return is_stale, settings.site_address

    runs = [run(typed) for typed in (None, ADDRESS, None, ADDRESS[:-1], "none", None)]
    assert runs == [(True, None), (True, ADDRESS), (False, ADDRESS), (False, ADDRESS), (True, None), (False, None)]
