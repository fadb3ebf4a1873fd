"""Write, audit, publish: what is staged, when readers get it, and what Dagster says of it."""

import shutil
from collections import Counter

import dagster as dg
import duckdb
import pytest

from parliament_assets.errors import ParliamentError
from parliament_assets.orchestration.assembly import build_definitions
from parliament_assets.orchestration.assets import geometry
from parliament_assets.orchestration.instance import open_instance
from parliament_assets.orchestration.runs import texts
from parliament_assets.orchestration.runs.options import RunOptions
from parliament_assets.orchestration.runs.plans import plan_build, plan_refresh, plan_texts, plan_upkeep
from parliament_assets.orchestration.runs.status import warehouse_status
from parliament_assets.warehouse.reading import read_warehouse
from parliament_assets.warehouse.staging import Staging
from parliament_assets_tests.support.comparing import assert_same_results
from parliament_assets_tests.support.events import materialized, materialized_by_last_run
from parliament_assets_tests.support.kamer import QUARTERS, Kamer, guid, motion_xml
from parliament_assets_tests.support.pipeline import build, query, refresh, run_once

FIRST, RUNNING = QUARTERS[0], QUARTERS[-1] + 1
COUNT = "select count(*) from motions"


def fail(*_):
    raise ParliamentError("A step fails.")


@pytest.fixture
def half_done(api, built, monkeypatch):
    """A run has stored that a vote of the first quarter is deleted, and then failed."""
    api.delete("Besluit", [guid("Besluit", "0.0")])
    with monkeypatch.context() as patch, pytest.raises(ParliamentError, match="A step fails"):
        patch.setattr(geometry, "build_window_svd", fail)
        refresh(built)
    return built


@pytest.mark.history
def test_finished_steps_are_kept_and_published_later_with_what_the_user_has_added(api, half_done):
    assert query(half_done, COUNT) == [(120,)]
    assert materialized(half_done, "motions")[str(FIRST)]["dagster/partition_row_count"] == 29
    with read_warehouse(half_done.staging) as staged:
        assert staged.sql(COUNT).fetchall() == [(119,)]
    assert any("awaits publishing" in finding.detail for finding in warehouse_status(half_done))

    with duckdb.connect(half_done.warehouse) as db:
        db.execute("create schema mine; create table mine.motions as select 'my note' as note")
    api.fault("/Besluit", query="Activiteit/Datum ge", status=400, count=-1)
    refresh(half_done)
    assert query(half_done, "select count(*), (from mine.motions) from fused_embeddings") == [(119, "my note")]
    assert not half_done.staging.exists()


def test_staged_work_never_overwrites_a_warehouse_that_the_user_has_put_in_place(half_done):
    with duckdb.connect(half_done.warehouse) as db:
        db.execute("update warehouse_info set value = 'earlier' where name = 'built_at'")
    assert plan_refresh(half_done, reports=False).options.refetch == [str(FIRST)]
    assert not half_done.staging.exists()


@pytest.mark.parametrize(
    ("fault", "check"),
    [
        ("insert into party_votes (from party_votes where window_id = $1 limit 1)", "keys_unique"),
        ("update embeddings set vector = ['nan'::float] || vector[2:] where window_id = $1", "finite_and_of_one_model"),
    ],
)
def test_a_failed_check_stops_the_publishing_and_the_next_run_repairs_it(api, built, fault, check):
    with duckdb.connect(built.warehouse) as db:
        db.execute(fault, [str(FIRST + 1)])
    api.delete("Besluit", [guid("Besluit", "3.0")])
    with pytest.raises(ParliamentError, match=f"Check {check} fails"):
        refresh(built)
    with pytest.raises(ParliamentError, match=f"Check {check} fails"):
        run_once(built, RunOptions(), job="publish_only")
    assert query(built, COUNT) == [(120,)]
    refresh(built)
    assert query(built, COUNT) == [(119,)]
    assert [finding for finding in warehouse_status(built) if finding.state == "failed"] == []


@pytest.mark.history
def test_a_night_without_changes_builds_nothing(demo_settings, tmp_path):
    settings = demo_settings.model_copy(update={"data_dir": shutil.copytree(demo_settings.data_dir, tmp_path / "d")})
    files = [settings.warehouse, settings.site_dir / "index.html", settings.export_dir / "motions.parquet"]
    before = [file.stat().st_mtime_ns for file in files]
    run_once(settings, plan_upkeep(settings), job="everything")
    assert materialized_by_last_run(settings) <= {"motions", "motion_texts"}
    assert [file.stat().st_mtime_ns for file in files] == before
    assert plan_refresh(settings, reports=True) is None


@pytest.mark.history
def test_a_quarter_that_is_built_outside_the_range_of_its_run_gets_its_figures(api, built):
    (kamer := Kamer()).document("0.25", xml="")
    kamer.publish(api)
    refresh(built)
    api.upsert(resources={f"Document/{guid('Document', '0.25')}": motion_xml("er toch te zijn")})
    plan = plan_upkeep(built)
    run_once(built, plan)
    figures = materialized(built, "motion_texts")[str(FIRST)]
    assert plan.first > FIRST
    assert figures["official_texts"] == 21
    assert len(query(built, figures["query"])) == figures["dagster/partition_row_count"] == 30


def test_a_run_over_a_range_plans_a_table_without_quarters_once(built):
    with open_instance(built) as instance:
        events = instance.all_logs(instance.get_runs()[0].run_id, dg.DagsterEventType.ASSET_MATERIALIZATION_PLANNED)
    planned = Counter(event.dagster_event.asset_key.to_user_string() for event in events)
    assert (planned["party_positions"], planned["motions"]) == (1, len(QUARTERS) + 1)


def test_no_step_is_split_to_break_a_cycle(built):
    steps = [node.name for node in build_definitions(built, "everything").resolve_job_def("everything").graph.nodes]
    assert "build_related_motions" in steps
    assert [step for step in steps if step[-1].isdigit()] == []


def test_a_run_config_is_validated(built):
    job = build_definitions(built, "site_only").resolve_job_def("site_only")
    with pytest.raises(dg.DagsterInvalidConfigError, match="retry_texts"):
        dg.validate_run_config(job, {"resources": {"run": {"config": {"retry_texts": "foo"}}}})


def test_votes_are_published_before_any_file_is_asked_for_and_texts_follow_newest_first(api, built, fresh, monkeypatch):
    plan = plan_build(fresh, FIRST, RUNNING)
    run_once(fresh, plan, "votes")
    for model in ("party_agreement", "party_names"):  # not built yet, and no empty finding either
        assert query(fresh, f"from {model} order by all") == query(built, f"from {model} order by all") != []
    resumed = plan_build(fresh, FIRST, RUNNING).options
    assert (resumed.refetch, resumed.fetch_texts) == ([], "none")
    run_once(fresh, plan, "findings")
    assert not [target for target in api.stats()["by_target"] if "resource" in target]
    counts = "select count(body), (select count(*) from party_positions), (select count(*) from similarity_cache)"
    assert query(fresh, f"{counts} from motion_texts") == [(0, 24, 1200)]

    with monkeypatch.context() as patch:
        patch.setattr(texts, "is_time_to_publish", lambda seconds, count_done, count_left: count_done > 0)
        patch.setattr(texts, "download_texts", only_one_quarter(texts.download_texts))
        run_once(fresh, plan_texts(fresh), "texts")
    assert query(fresh, "select distinct window_id from motion_texts where body is not null") == [(str(QUARTERS[3]),)]

    api.fault("/Besluit", query="Activiteit/Datum ge", status=400, count=-1)
    with monkeypatch.context() as patch:  # with all texts staged, it still fetches no quarter again
        patch.setattr(Staging, "publish", fail)
        with pytest.raises(ParliamentError, match="A step fails"):
            build(fresh, FIRST, RUNNING)
    build(fresh, FIRST, RUNNING)
    assert_same_results(fresh, built)
    assert api.stats()["by_target"]["DocumentPublicatie/resource"] == 80


def only_one_quarter(download_texts):
    def stalling(source, cache, due, stop, on_text):
        download_texts(source, cache, due[:20], stop, on_text)
        stop.wait()

    return stalling


@pytest.mark.parametrize(
    ("seconds", "done", "left", "expected"),
    [(10, 1, 9, False), (31, 40, 60, True), (31, 90, 10, False), (100, 1, 99, False), (301, 1, 99, True)],
)
def test_a_long_download_is_published_seldom_and_a_short_one_once(seconds, done, left, expected):
    assert texts.is_time_to_publish(seconds, done, left) == expected
