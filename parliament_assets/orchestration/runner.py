"""Runs a job in this process, for the command line."""

import logging
import sqlite3
from uuid import uuid4

import dagster as dg

from parliament_assets.errors import ParliamentError
from parliament_assets.orchestration.assembly import build_definitions
from parliament_assets.orchestration.automation import leaves_votes_to_publish, plan_tags
from parliament_assets.orchestration.instance import (
    fail_dead_runs,
    keeping_history_open,
    open_instance,
    prepare_instance,
    process_tag,
)
from parliament_assets.orchestration.jobs import PUBLISH_ONLY
from parliament_assets.orchestration.resources import run_config
from parliament_assets.orchestration.runs.interrupts import STOPPED, noticing_interrupts
from parliament_assets.orchestration.runs.options import Plan, RunOptions
from parliament_assets.settings import Settings

QUIET = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}
# Else a run with nothing to do prints a line for each blocking check that it has skipped.
logging.getLogger("dagster").addHandler(logging.NullHandler())


def run_job(settings: Settings, name: str, options: RunOptions, plan: Plan | None = None) -> None:
    """The caller holds the run lock. A job with partitions needs the plan for its range."""
    prepare_instance(settings)
    with open_instance(settings) as instance, noticing_interrupts() as was_interrupted:
        fail_dead_runs(instance)
        result = _execute(settings, instance, name, options, plan_tags(instance, plan) if plan else {})
        run = instance.get_run_by_id(result.run_id)
        if run and not was_interrupted() and leaves_votes_to_publish(instance, run, settings):
            _execute(settings, instance, PUBLISH_ONLY.name, options, {})
        if was_interrupted():
            raise ParliamentError(STOPPED)
    _raise_first_failure(result)


def _execute(
    settings: Settings, instance: dg.DagsterInstance, name: str, options: RunOptions, tags: dict[str, str]
) -> dg.ExecuteInProcessResult:
    job, run_id = build_definitions(settings, only_job=name).resolve_job_def(name), str(uuid4())
    with keeping_history_open(settings, instance, run_id):
        return job.execute_in_process(
            run_config(options) | QUIET, instance, raise_on_error=False, run_id=run_id, tags=tags | process_tag(run_id)
        )


def _raise_first_failure(result: dg.ExecuteInProcessResult) -> None:
    for event in result.all_events:
        outermost = error = getattr(event.event_specific_data, "error", None)
        if not error or not outermost:
            continue
        while error.cause and error.cls_name != dg.Failure.__name__:
            error = error.cause
        if error.cls_name == dg.Failure.__name__:
            raise ParliamentError(error.message.partition(": ")[2].strip())
        if error.cls_name == sqlite3.OperationalError.__name__:  # of Dagster's own event log
            raise sqlite3.OperationalError(error.message.partition(": ")[2].strip())
        raise RuntimeError(f"{event.message}\n{outermost.to_string()}")
    if not result.success:
        raise ParliamentError(STOPPED)
