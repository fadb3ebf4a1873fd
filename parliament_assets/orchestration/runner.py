"""Runs a job in this process, for the command line."""

import os
import sqlite3

import dagster as dg

from parliament_assets.errors import ParliamentError
from parliament_assets.orchestration.assembly import build_definitions
from parliament_assets.orchestration.instance import fail_dead_runs, open_instance, this_process
from parliament_assets.orchestration.partitions import range_tags
from parliament_assets.orchestration.resources import Abandoned, NotPublished, run_config
from parliament_assets.orchestration.runs.options import Plan, RunOptions
from parliament_assets.settings import Settings

EXPLAINED = (dg.Failure.__name__, NotPublished.__name__)
QUIET = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}


def run_job(settings: Settings, name: str, options: RunOptions, plan: Plan | None = None) -> None:
    """The caller has its turn. A job with partitions needs the plan for its range."""
    tags = range_tags(plan.first, plan.last) | {"reason": plan.reason} if plan else {}
    # One planned event for each asset, not each quarter. The UI then marks the run as failed, but not its partitions.
    os.environ["DAGSTER_EMIT_PARTITION_SUBSET_IN_PLANNED_EVENTS"] = "1"
    with open_instance(settings) as instance:
        fail_dead_runs(instance)
        result = (
            build_definitions(settings, only_job=name)
            .resolve_job_def(name)
            .execute_in_process(run_config(options) | QUIET, instance, raise_on_error=False, tags=tags | this_process())
        )
    _raise_first_failure(result)


def _raise_first_failure(result: dg.ExecuteInProcessResult) -> None:
    for event in result.all_events:
        outermost = error = getattr(event.event_specific_data, "error", None)
        if not error or not outermost:
            continue
        while error.cause and error.cls_name not in EXPLAINED:
            error = error.cause
        if error.cls_name in EXPLAINED:
            raise ParliamentError(error.message.partition(": ")[2].strip())
        if error.cls_name == sqlite3.OperationalError.__name__:  # of Dagster's own event log
            raise sqlite3.OperationalError(error.message.partition(": ")[2].strip())
        if error.cls_name in ("KeyboardInterrupt", "DagsterExecutionInterruptedError"):
            break
        if error.cls_name != Abandoned.__name__:
            raise RuntimeError(f"{event.message}\n{outermost.to_string()}")
    if not result.success:
        raise ParliamentError("The run was stopped. The next one goes on with what it had fetched.")
