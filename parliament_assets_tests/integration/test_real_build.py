"""The main job on recorded votes of 2008 to 2026, scored against figures that do not come from this project."""

from parliament_assets_tests.support.pipeline import query


def test_all_votes_are_stored_with_their_published_tallies(recorded):
    assert query(recorded.settings, "select count(*) from motions") == [(16_921 + 1_544,)]
    assert recorded.score["tallies_right"] == 16_921
    members = "select max(members) from (select count(*) as members from mp_votes group by motion_id)"
    assert query(recorded.settings, members) == [(150,)]


def test_the_compass_and_the_texts_score_well(recorded):
    printed = recorded.run["printed"]
    assert printed.index("PvdD") < printed.index("D66") < printed.index("JA21")
    floors = {"party_points": 310, "r_mean": 0.93, "r_min": 0.89, "apre": 0.68, "text_precision": 0.36}
    assert {name: recorded.score[name] for name, floor in floors.items() if recorded.score[name] < floor} == {}
    assert min(recorded.claims["r_by_survey"].values()) > 0.9


def test_the_known_turns_are_found_among_few_others(recorded):
    assert recorded.claims["events_found"] == recorded.claims["events"]
    assert recorded.claims["turning_points"] <= 60


def test_v4_gives_the_same_rows_as_v5(recorded):
    same = """with v4 as (from read_parquet(?))
        select count(*), (select count(*) from v4) from (from motions intersect from v4)"""
    [(alike, of_v4)] = query(recorded.settings, same, str(recorded.v4_motions))
    assert alike == of_v4 > 1_000


def test_the_source_is_asked_little_and_four_at_a_time(recorded):
    assert recorded.run["peak_concurrent"] <= 4
    assert sum(count for target, count in recorded.run["by_target"].items() if "resource" not in target) < 400


def test_texts_are_read_and_clean_also_from_old_pdfs(recorded):
    sources = "select source, count(*) from motion_texts where body is not null group by all order by all"
    assert query(recorded.settings, sources) == [("pdf", 1_000), ("xml", 6_186)]
    unclean = "select body from motion_texts where source = 'pdf' and regexp_matches(body, ?)"
    assert query(recorded.settings, unclean, "ISSN|Sdu ?Uitgevers|¸|CO -|; (overwegende|constaterende), dat") == []
