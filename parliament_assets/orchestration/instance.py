"""The persistent Dagster instance in the data folder, and the runs in it that did not finish."""

import os
import re
import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from importlib.resources import files
from itertools import takewhile
from pathlib import Path
from tempfile import TemporaryDirectory

import dagster as dg
import psutil
from yaml import YAMLError

from parliament_assets.errors import ParliamentError
from parliament_assets.orchestration.partitions import range_of
from parliament_assets.settings import Settings
from parliament_assets.warehouse.folders import set_aside, write_whole

UNFINISHED = [dg.DagsterRunStatus[name] for name in ("NOT_STARTED", "QUEUED", "STARTING", "STARTED", "CANCELING")]
PROCESS_TAG = ".dagster/process"  # the leading dot hides it in the UI
START_SECONDS = 180
DATABASES = {"history": ("runs.db", "runs/index.db"), "schedules": ("schedules.db",)}  # by folder
# Release 0.1.0 named an event log of its own, whose files Dagster's reads as they are, and a private module.
OWN_EVENT_LOG = re.compile(rb"^event_log_storage:(?=(?:.*\n[ \t])*.*KeptOpenEventLog).*\n(?:[ \t].*\n?)*\n?", re.M)


def open_instance(settings: Settings) -> dg.DagsterInstance:
    """Sets DAGSTER_HOME for this process and its children."""
    return _instance_at(settings.dagster_home)


def prepare_instance(settings: Settings) -> None:
    """Makes it, upgrades it, or replaces what is damaged. The caller holds the run lock."""
    home = settings.dagster_home
    if re.search(r"\?|%[0-9a-fA-F]{2}", str(home)):
        raise ParliamentError(
            f"Dagster cannot keep its run history under {settings.data_dir}, because it reads a ? or a % in a path "
            "as part of a URL. Rename that folder."
        )
    if not (config := home / "dagster.yaml").exists():
        write_whole(config, files(__package__).joinpath("dagster.yaml").read_bytes())
    elif OWN_EVENT_LOG.search(content := config.read_bytes()):
        write_whole(config, OWN_EVENT_LOG.sub(b"", content).replace(b"dagster._core.", b"dagster.core."))
    for folder, names in DATABASES.items():
        if any(_is_damaged(home / folder / name) for name in names):
            set_aside(home / folder, "Dagster starts a new one; the warehouse is not affected.")
    if missing := [folder for folder in DATABASES if not (home / folder).exists()]:
        # Made aside, since a kill halfway would leave databases that Dagster cannot open.
        with TemporaryDirectory(prefix=".new-", dir=home) as fresh:
            Path(fresh, "dagster.yaml").write_bytes(config.read_bytes())
            with _instance_at(Path(fresh)) as instance:
                instance.all_instigator_state()
            for folder in missing:
                if Path(fresh, folder).exists():  # not with a storage of the user's choice
                    Path(fresh, folder).rename(home / folder)


def _is_damaged(database: Path) -> bool:
    if not database.is_file():
        return False
    try:
        with closing(sqlite3.connect(database, timeout=30)) as db:
            return db.execute("pragma quick_check(1)").fetchall() != [("ok",)]
    except sqlite3.OperationalError:  # locked, read-only or full, which a new file would be too
        raise
    except (sqlite3.DatabaseError, UnicodeDecodeError):
        return True


def _instance_at(home: Path) -> dg.DagsterInstance:
    os.environ.update(DAGSTER_HOME=str(home), DAGSTER_DISABLE_TELEMETRY="1")
    try:
        return dg.DagsterInstance.get()
    except (dg.DagsterInvalidConfigError, dg.DagsterInvariantViolationError, YAMLError, UnicodeDecodeError) as error:
        cause = " ".join(str(error).split())[:300]
        raise ParliamentError(
            f"dagster/dagster.yaml in the data folder cannot be used. Correct or delete it. {cause}"
        ) from None


@contextmanager
def keeping_history_open(settings: Settings, instance: dg.DagsterInstance, run_id: str) -> Iterator[None]:
    """Dagster connects anew for each event, and SQLite rewrites and syncs a file when its last connection closes.

    An idle connection spares each event that. It reads nothing, and is left out with another storage.
    """
    instance.get_records_for_run(run_id, limit=1)  # makes the run's file
    with ExitStack() as connections:
        for file in (settings.dagster_home / "history" / "runs" / f"{name}.db" for name in ("index", run_id)):
            if file.exists():
                connections.enter_context(closing(sqlite3.connect(file, timeout=30))).execute("pragma schema_version")
        yield


def process_tag(run_id: str) -> dict[str, str]:
    """By which a run's process is found again. It names the run, since a re-execution inherits its parent's tags."""
    return {PROCESS_TAG: f"{run_id} {os.getpid()} {psutil.Process().create_time():.0f}"}


def unfinished_runs(instance: dg.DagsterInstance) -> list[dg.RunRecord]:
    return list(instance.get_run_records(dg.RunsFilter(statuses=UNFINISHED)))


def unsuccessful_runs(instance: dg.DagsterInstance) -> list[dg.RunRecord]:
    """The latest runs over quarters, newest first, back to the last one that succeeded."""
    ranged = (record for record in instance.get_run_records(limit=32) if range_of(record.dagster_run))
    return list(takewhile(lambda record: not record.dagster_run.is_success, ranged))


def fail_dead_runs(instance: dg.DagsterInstance) -> None:
    """Dagster's own launcher never notices that a run was killed."""
    for record in unfinished_runs(instance):
        run = record.dagster_run
        run_id, *process = run.tags.get(PROCESS_TAG, "").split() or [""]
        if run_id == run.run_id:
            is_dead = not _is_alive(*map(int, process))
        else:
            is_overdue = time.time() - record.update_timestamp.timestamp() > START_SECONDS
            is_dead = is_overdue and run.status != dg.DagsterRunStatus.QUEUED
        if is_dead:
            instance.report_run_failed(run, "Its process has ended. The steps that it finished are kept.")


def _is_alive(pid: int, started: int) -> bool:
    try:
        process = psutil.Process(pid)
        # The start tells it from a later process with its PID, and shifts a little whenever the clock is set.
        return bool(abs(process.create_time() - started) < 60 and process.status() != psutil.STATUS_ZOMBIE)
    except psutil.Error:
        return False
