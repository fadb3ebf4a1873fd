"""The persistent Dagster instance in the data folder, and the runs in it that did not finish."""

import os
import time
from importlib.resources import files
from pathlib import Path

import dagster as dg
import psutil

from parliament_assets.settings import Settings
from parliament_assets.warehouse.folders import replacing

UNFINISHED = [dg.DagsterRunStatus[name] for name in ("NOT_STARTED", "QUEUED", "STARTING", "STARTED", "CANCELING")]
PROCESS_TAG = ".dagster/process"  # the leading dot hides it in the UI
START_SECONDS = 180


def open_instance(settings: Settings) -> dg.DagsterInstance:
    """Makes it on first use, for which the caller has its turn. Sets DAGSTER_HOME for this process and its children."""
    if not (settings.dagster_home / "dagster.yaml").exists():
        # Made aside, since a kill halfway would leave databases that Dagster cannot open.
        with replacing(settings.dagster_home) as home:
            (home / "dagster.yaml").write_bytes(files(__package__).joinpath("dagster.yaml").read_bytes())
            with _instance_at(home) as instance:
                instance.all_instigator_state()
    return _instance_at(settings.dagster_home)


def _instance_at(home: Path) -> dg.DagsterInstance:
    os.environ.update(DAGSTER_HOME=str(home), DAGSTER_DISABLE_TELEMETRY="1")
    return dg.DagsterInstance.get()


def this_process() -> dict[str, str]:
    """The tag by which a run's process is found again."""
    return {PROCESS_TAG: f"{os.getpid()} {psutil.Process().create_time():.0f}"}


def unfinished_runs(instance: dg.DagsterInstance) -> list[dg.RunRecord]:
    return list(instance.get_run_records(dg.RunsFilter(statuses=UNFINISHED)))


def fail_dead_runs(instance: dg.DagsterInstance) -> None:
    """Dagster's own launcher never notices that a run was killed."""
    for record in unfinished_runs(instance):
        run = record.dagster_run
        if identity := run.tags.get(PROCESS_TAG):
            is_dead = not _is_alive(identity)
        else:
            is_overdue = time.time() - record.update_timestamp.timestamp() > START_SECONDS
            is_dead = is_overdue and run.status != dg.DagsterRunStatus.QUEUED
        if is_dead:
            instance.report_run_failed(run, "Its process has ended. The warehouse is as it was before the run.")


def _is_alive(identity: str) -> bool:
    pid, started = map(int, identity.split())
    try:
        process = psutil.Process(pid)
        # The start tells it from a later process with its PID, and shifts a little whenever the clock is set.
        return bool(abs(process.create_time() - started) < 60 and process.status() != psutil.STATUS_ZOMBIE)
    except psutil.Error:
        return False
