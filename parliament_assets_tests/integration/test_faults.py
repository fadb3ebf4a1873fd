"""After each fault, the stored data is as before or fully new."""

import errno
import os
import random
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import dagster as dg
import duckdb
import pyarrow as pa
import pytest
from pydantic import SecretStr

from parliament_assets.errors import ParliamentError, explaining_storage_errors
from parliament_assets.orchestration.assembly import build_definitions
from parliament_assets.orchestration.assets import geometry
from parliament_assets.orchestration.instance import open_instance
from parliament_assets.orchestration.resources import run_config
from parliament_assets.orchestration.runs.plans import plan_refresh
from parliament_assets.warehouse.locks import run_lock
from parliament_assets.warehouse.staging import Staging
from parliament_assets_tests.support.commands import parliament, start, wait_until
from parliament_assets_tests.support.comparing import assert_same_results
from parliament_assets_tests.support.kamer import PARTIES, QUARTERS, Kamer, guid, small_chamber
from parliament_assets_tests.support.pipeline import build, query, refresh

FIRST, LAST = QUARTERS[0], QUARTERS[-1]
BUILD = ("build", "--from", FIRST, "--tables-only")
KEY = "sk-or-a-secret-key"


def source_of(settings):
    return {"PARLIAMENT_API_URL": settings.api_url}


def correct_a_vote(api):
    api.upsert("Stemming", [{"Id": guid("Stemming", ("0.1", "CDA", 0)), "Soort": "Niet deelgenomen"}])


def is_corrected(settings):
    return query(settings, "select count(*) from party_votes where vote = 'afwezig'") == [(1,)]


@contextmanager
def unchanged(settings):
    before = settings.warehouse.read_bytes()
    yield
    assert settings.warehouse.read_bytes() == before


def test_a_build_that_is_killed_again_and_again_ends_right_and_downloads_once(api, built, fresh):
    def requests(target):
        return api.stats()["by_target"].get(target, 0)

    rng = random.Random(1)
    for has_reached, pause in (
        (lambda: any(fresh.dagster_home.glob(".new-*")), 0.05),
        (lambda: requests("DocumentPublicatie/resource") >= 30, 0),
        (lambda: requests("DocumentPublicatie/resource") >= 80, rng.uniform(0.2, 1)),
    ):
        with start(fresh.data_dir, *BUILD, env=source_of(fresh)) as process:
            wait_until(has_reached)
            time.sleep(pause)
            process.kill()
    downloaded = requests("DocumentPublicatie/resource")
    api.reset()
    build(fresh, FIRST, LAST + 1)
    assert_same_results(fresh, built)
    assert requests("Besluit") == requests("Zaak") == 1, "only the probes"
    assert downloaded + requests("DocumentPublicatie/resource") < 80 + 30, "only texts in flight are lost"
    with open_instance(fresh) as instance:
        statuses = [run.status for run in instance.get_runs()]
    unsuccessful = [status for status in statuses if status != dg.DagsterRunStatus.SUCCESS]
    assert unsuccessful == [dg.DagsterRunStatus.FAILURE] * 2


KILL_INSIDE_A_WRITE = """
import psutil
from parliament_assets.cli import main
from parliament_assets.orchestration.runs import run

def delete_then_die(db, table, rows, quarters):
    db.execute(f"delete from {table.stored_name}")
    psutil.Process().kill()

run.replace_rows = delete_then_die
main()
"""


def test_a_kill_between_delete_and_insert_loses_nothing(api, built, monkeypatch):
    correct_a_vote(api)
    monkeypatch.setenv("PARLIAMENT_API_URL", built.api_url)
    with unchanged(built):
        command = [sys.executable, "-c", KILL_INSIDE_A_WRITE, "refresh", "--tables-only", "--data-dir", built.data_dir]
        assert subprocess.run(command, capture_output=True).returncode not in (0, 1)
    refresh(built)
    assert is_corrected(built)


@pytest.mark.parametrize(
    ("column", "value", "message"),
    [("count_motions", "many", "Could not convert"), ("window_id", "2010-Q1", "lie outside")],
)
def test_a_write_that_fails_loses_nothing(api, built, monkeypatch, column, value, message):
    def spoiled(*arguments):
        tables = build_window_svd(*arguments)
        windows = tables["windows"].drop_columns(column)
        return tables | {"windows": windows.append_column(column, pa.repeat(value, windows.num_rows))}

    build_window_svd = geometry.build_window_svd
    monkeypatch.setattr(geometry, "build_window_svd", spoiled)
    correct_a_vote(api)
    with unchanged(built), pytest.raises(RuntimeError, match=message):
        refresh(built)


@pytest.mark.parametrize("room", [0.5, 1.02], ids=["for no copy", "for no new rows"])
def test_a_full_disk_is_one_message_and_loses_nothing(api, built, room):
    resource = pytest.importorskip("resource", reason="limits the size of files, which takes POSIX")
    limit = int(room * built.warehouse.stat().st_size)
    correct_a_vote(api)
    with unchanged(built):
        failed = parliament(
            built.data_dir,
            *("refresh", "--tables-only"),
            env=source_of(built),
            succeeds=False,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
        )
    assert "is the disk full?" in failed.stderr.splitlines()[-1]
    assert not list(built.data_dir.glob("*.new"))
    refresh(built)
    assert is_corrected(built)


def test_a_disk_that_fills_under_dagsters_own_log_is_explained_too(api, built, monkeypatch):
    def failing(instance, event, **options):
        if event.dagster_event_type == dg.DagsterEventType.STEP_START and event.step_key == "build_party_votes":
            raise sqlite3.OperationalError("database or disk is full")
        handle_new_event(instance, event, **options)

    correct_a_vote(api)
    handle_new_event = dg.DagsterInstance.handle_new_event
    monkeypatch.setattr(dg.DagsterInstance, "handle_new_event", failing)
    with unchanged(built), pytest.raises(ParliamentError, match="is the disk full"), explaining_storage_errors():
        refresh(built)


@pytest.mark.parametrize("lost", ["Besluit", "Stemming", "Activiteit", "Zaak", "Document", "Fractie"])
def test_a_source_that_suddenly_has_no_rows_wipes_nothing(replay, built, lost):
    (kamer := small_chamber()).rows[lost].clear()
    with replay(**kamer.served()) as api, unchanged(built), pytest.raises(ParliamentError, match="--allow-shrink"):
        build(built.model_copy(update={"api_url": api.v4_url}), FIRST, FIRST)


def test_a_quarter_may_be_emptied_on_purpose_and_the_chain_passes_over_it(replay, built):
    with replay(**Kamer().served()) as api:
        build(built.model_copy(update={"api_url": api.v4_url}), FIRST + 1, FIRST + 1, allow_shrink=True)
    assert query(built, "select count(*) from motions") == [(90,)]
    anchors = "select status, anchor_window_id from window_alignments order by window_id limit 3"
    assert query(built, anchors) == [("first", None), ("skipped", None), ("aligned", str(FIRST))]


def test_a_quarter_that_the_source_really_deleted_goes_with_a_warning(api, built, caplog):
    api.delete("Besluit", [guid("Besluit", f"1.{number}") for number in range(15)])
    api.delete("Stemming", [guid("Stemming", (f"1.{n}", party, 0)) for n in range(15, 30) for party in PARTIES])
    refresh(built)
    assert query(built, "select count(*) from mp_votes where window_id = ?", str(FIRST + 1)) == [(0,)]
    assert "loses 30 of its 30 votes" in caplog.text


def test_an_outage_of_texts_fails_the_run_and_they_are_fetched_later(api, fresh):
    api.fault("/resource", status=503, count=-1)
    with pytest.raises(ParliamentError, match="serves no texts"):
        build(fresh, FIRST, FIRST)
    api.reset()
    api.fault(guid("DocumentPublicatie", "0.0"), count=-1)
    build(fresh, FIRST, FIRST)
    assert query(fresh, "select count(body) from motion_texts") == [(19,)]


@pytest.mark.parametrize("is_swallowed", [False, True])
def test_ctrl_c_publishes_nothing_and_loses_no_change(api, built, monkeypatch, is_swallowed):
    def interrupted(db):
        with suppress(BaseException if is_swallowed else ()):
            signal.raise_signal(signal.SIGINT)
        return build_compass(db)

    correct_a_vote(api)
    build_compass = geometry.build_compass
    with monkeypatch.context() as patch, unchanged(built), pytest.raises((KeyboardInterrupt, ParliamentError)):
        patch.setattr(geometry, "build_compass", interrupted)
        refresh(built)
    assert refresh(built).options.refetch == [], "the fetched quarter was kept"
    assert is_corrected(built)


def test_a_run_that_leaves_out_the_fetch_does_not_take_the_change_in(api, built):
    """As when a failed run is executed again from its failed step."""
    correct_a_vote(api)
    config = run_config(plan_refresh(built, reports=False).options)
    job = build_definitions(built, "tables").resolve_job_def("tables")
    assert job.execute_in_process(config, asset_selection=[dg.AssetKey("mp_metadata")]).success
    assert plan_refresh(built, reports=False).options.refetch == [str(FIRST)]


def test_a_run_that_cannot_publish_has_failed(api, built, monkeypatch):
    def full_disk(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    correct_a_vote(api)
    monkeypatch.setattr(Staging, "publish", full_disk)
    with unchanged(built), pytest.raises(ParliamentError, match="is the disk full"):
        refresh(built)
    with open_instance(built) as instance:
        assert instance.get_runs(limit=1)[0].is_failure


def test_the_geometry_is_built_when_the_embedder_fails_and_no_text_is_paid_for_twice(api, fresh):
    hosted = fresh.model_copy(
        update={"embedder": "openai", "embedding_url": api.embeddings_url, "api_key": SecretStr(KEY)}
    )
    api.fault("/embeddings", status=402, skip=1, count=-1)
    with pytest.raises(ParliamentError, match="402"):
        build(hosted, FIRST, LAST + 1)
    assert query(fresh, "select count(*), (select count(*) from embeddings) from party_positions") == [(24, 0)]
    api.reset(stats=False)
    refresh(hosted)
    [(texts,)] = query(fresh, "select count(distinct text) from motion_texts")
    assert api.stats()["texts_embedded"] == texts
    widths = "select distinct text_dims, len(vector) from fused_embeddings"
    assert query(fresh, widths) == [(2560, 2610)]

    assert refresh(fresh) is None, "the warehouse remembers its embedder"
    refresh(fresh.model_copy(update={"embedder": "local"}))
    assert query(fresh, widths) == [(256, 306)]
    refresh(hosted)
    assert (query(fresh, widths), api.stats()["texts_embedded"]) == ([(2560, 2610)], texts)
    assert not [file for file in fresh.data_dir.rglob("*") if file.is_file() and KEY.encode() in file.read_bytes()]


def test_two_commands_take_turns_and_say_so(api, built):
    correct_a_vote(api)
    with run_lock(built):
        waiting = start(built.data_dir, "refresh", "--tables-only", env=source_of(built))
        assert "is at work; waiting for it to finish" in waiting.stderr.readline()
        refresh(built)
    assert "Nothing has changed" in waiting.communicate()[1]
    assert is_corrected(built)


def test_a_program_that_holds_the_warehouse_is_named(built):
    with duckdb.connect(built.warehouse):
        impatient = parliament(built.data_dir, "refresh", env={"PARLIAMENT_LOCK_SECONDS": "0"}, succeeds=False)
        assert f"PID {os.getpid()}" in impatient.stderr
        waiting = start(built.data_dir, "refresh", "--tables-only", env=source_of(built))
        assert f"PID {os.getpid()}" in waiting.stderr.readline()
    assert "Nothing has changed" in waiting.communicate()[1]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot replace a file that is open")
def test_a_notebook_that_stays_open_blocks_no_run_and_keeps_its_view(api, built):
    correct_a_vote(api)
    absences = "select count(*) from party_votes where vote = 'afwezig'"
    with duckdb.connect(built.warehouse, read_only=True) as notebook:
        parliament(built.data_dir, "refresh", "--tables-only", env=source_of(built))
        assert notebook.sql(absences).fetchall() == [(0,)]
        assert is_corrected(built)
