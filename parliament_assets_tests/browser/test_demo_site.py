"""What a reader does on the demo's site, checked against the warehouse behind it."""

import struct
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from parliament_assets.queries.similar import similar
from parliament_assets_tests.support.browser import DESKTOP, PHONE
from parliament_assets_tests.support.warehouse import rows


def column(db, query, *values):
    return [value for (value,) in rows(db, query, *values)]


def test_play_runs_through_the_quarters_on_fixed_axes(reader, site, demo_db):
    *_, start, middle, end = column(demo_db, "select distinct window_id from party_positions order by all")
    page = reader.visit(site, f"compass?quarter={start}")
    ranges = "plot => [plot.layout.xaxis.range, plot.layout.yaxis.range]"
    before = page.locator(".plot").evaluate(ranges)
    page.get_by_role("button", name="Play").click()
    page.wait_for_url(f"**quarter={middle}")
    page.wait_for_url(f"**quarter={end}")
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    stored = column(demo_db, "select round(x, 4) from party_positions where window_id = ?", end)
    page.wait_for_function(
        """stored => document.querySelector(".plot").data.find(trace => trace.customdata?.length).x
            .every(x => stored.includes(x))""",
        arg=stored,
    )
    assert page.locator(".plot").evaluate(ranges) == before


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_the_keyboard_moves_the_slider_and_no_labels_collide(reader, site, demo_db, viewport):
    windows = column(demo_db, "select distinct window_id from party_positions order by all")
    reader.page.set_viewport_size(viewport)
    reader.page.emulate_media(reduced_motion="reduce")
    page = reader.visit(site)
    page.get_by_role("slider").press("Home")
    for window in windows:
        page.wait_for_url(f"**quarter={window}")
        labels, collisions = reader.labels()
        assert collisions == []
        stored = "select count(distinct (x, y)) from party_positions where window_id = ?"
        assert [len(labels)] == column(demo_db, stored, window)
        page.keyboard.press("ArrowRight")


def test_search_open_a_motion_and_follow_a_relative_by_keyboard(reader, site, demo_db):
    [(motion, number, title, body)] = rows(
        demo_db,
        """select motion_id, case_number, title, body from motions join motion_texts using (motion_id)
        where body is not null and motion_id in (select motion_id from related_motions where is_close)
            and motion_id not in (select unnest([motion_id, earlier_id]) from recurrences)
        qualify count(*) over (partition by case_number) = 1 order by all limit 1""",
    )
    page = reader.visit(site, "motions")
    page.get_by_role("searchbox").press_sequentially(number.lower())
    expect(page.locator(".motion .title")).to_have_text([title])
    page.locator(".motion .title").press("Enter")
    expect(page.locator("h1")).to_have_text(title)
    assert reader.text(".motion-text").split() == body.split()

    stored = rows(
        demo_db, "select neighbor_id from related_motions where motion_id = ? and is_close order by rank", motion
    )
    links = [page.locator(f".loose [data-rank='{rank}'] .title") for rank in range(1, len(stored) + 1)]
    assert [(link.get_attribute("href").split("/")[-1],) for link in links] == stored
    relative = links[0].inner_text()
    links[0].press("Enter")
    page.wait_for_url(f"**/{stored[0][0]}")
    expect(page.locator("h1")).to_have_text(relative)
    page.go_back()
    page.go_back()
    expect(page.get_by_role("searchbox")).to_have_value(number.lower())


def test_who_voted_differently_agrees_with_the_command_across_the_merger(reader, site, demo_db):
    motions = column(
        demo_db,
        """select own.motion_id from related_motions join motions own using (motion_id)
        join motions other on other.motion_id = neighbor_id
        join party_lineage link on link.kind = 'merger' and (own.date < link.date) != (other.date < link.date)
        where is_close group by all order by count(*) desc, own.motion_id limit 3""",
    )
    words = {"voor": "for", "tegen": "against"}
    changes = []
    for motion in motions:
        sections = reader.visit(site, f"motion/{motion}").locator("section:has(> .relatives)").all()
        saved = [row for section in sections for row in reader.csv_rows(section)]
        by_motion = {row["motion_id"]: row for row in saved}
        for relative in similar(demo_db, motion).relatives:
            row = by_motion[relative.motion.motion_id]
            assert int(row["parties_compared"]) == relative.count_parties_compared
            for name in ("changed_sides", "voted_differently"):
                assert set(filter(None, row[name].split("; "))) == {
                    f"{change.earlier_party} {words[change.earlier_vote]} > {change.party} {words[change.later_vote]}"
                    for change in getattr(relative, name)
                }
                changes += getattr(relative, name)
    assert any(change.party != change.earlier_party for change in changes)


def test_filters_select_what_the_warehouse_holds_and_survive_a_reload(reader, site, demo_db):
    [(year, topic, party, expected)] = rows(
        demo_db,
        """select year(date), topic_id, party, list(distinct motion_id)
        from (select *, unnest(list_transform(submitters, lambda one: one.party)) as party from motions)
        join motion_topics using (motion_id)
        where is_adopted and party is not null and topic_id is not null
        group by all order by count(*) desc, 1, 2, 3 limit 1""",
    )
    page = reader.visit(site, "motions")
    for label, value in {"Period": year, "Topic": topic, "Submitter": party, "Outcome": "adopted"}.items():
        page.get_by_label(label, exact=True).select_option(str(value))
    page.reload()
    reader.settle()
    assert sorted(row["motion_id"] for row in reader.csv_rows(page)) == sorted(expected)


def test_agreement_under_a_cabinet_adds_up_its_quarters_and_a_click_lists_the_rest(reader, site, demo_db):
    [(cabinet, first_day)] = rows(
        demo_db, "select cabinet, min(first_day) from cabinet_parties group by 1 order by 2 desc limit 1"
    )
    pairs = rows(
        demo_db,
        """select a.party, b.party, count(*), coalesce(list(motion_id) filter (a.vote != b.vote), [])
        from party_votes a join party_votes b using (motion_id, date)
        where a.party != b.party and a.vote in ('voor', 'tegen') and b.vote in ('voor', 'tegen') and date >= ?
        group by all""",
        first_day,
    )
    page = reader.visit(site, f"agreement?{urlencode({'period': cabinet})}")
    shown = {
        (row["party"], row["other_party"]): (int(row["count_votes"]), int(row["count_alike"]))
        for row in reader.csv_rows(page.locator("chart-figure"))
    }
    assert shown == {(a, b): (count, count - len(apart)) for a, b, count, apart in pairs}

    order = page.locator(".plot").evaluate("plot => plot.layout.xaxis.ticktext")
    reader.click_point(page.locator(".plot"), 3, 0)
    [apart] = [apart for a, b, _, apart in pairs if (a, b) == (order[0], order[3])]
    assert sorted(row["motion_id"] for row in reader.csv_rows(page.locator("aside"))) == sorted(apart)


def test_a_click_on_the_topic_map_opens_that_motion(reader, site, demo_db):
    [(topic, motion, x, y)] = rows(
        demo_db,
        """select topic_id, motion_id, dot.x, dot.y from motion_topics as dot join topics using (topic_id)
        order by topic_id, abs(dot.x - topics.x) + abs(dot.y - topics.y) limit 1""",
    )
    page = reader.visit(site, f"topics?topic={topic}")
    reader.click_point(page.locator(".plot").first, x, y)
    # Pixels are coarser than the map, so a motion at the same spot will do.
    near = "select motion_id from motion_topics where abs(x - ?) + abs(y - ?) < 0.03 or motion_id = ?"
    assert page.url.split("/")[-1] in column(demo_db, near, x, y, motion)
    expect(page.locator(".verdict")).to_be_visible()


def test_the_compass_saves_as_png_and_csv_marked_fictional(reader, site, demo_db):
    [window] = column(demo_db, "select min(window_id) from party_positions")
    chart = reader.visit(site, f"compass?quarter={window}").locator("chart-figure")
    picture = reader.download(chart, "Save PNG")
    content = picture.path().read_bytes()
    assert content.startswith(b"\x89PNG") and min(struct.unpack(">II", content[16:24])) > 1000
    assert picture.suggested_filename.startswith("fictional-")
    stored = rows(demo_db, "select party, round(x, 4), 'true' from party_positions where window_id = ?", window)
    assert sorted((row["party"], float(row["x"]), row["is_fictional"]) for row in reader.csv_rows(chart)) == sorted(
        stored
    )
