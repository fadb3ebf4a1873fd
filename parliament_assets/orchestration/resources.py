"""The workbench as a Dagster resource, and how a step's failures and log lines reach Dagster."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any

import dagster as dg

from parliament_assets.errors import ParliamentError, explaining_storage_errors
from parliament_assets.orchestration.instance import this_process
from parliament_assets.orchestration.runs.options import RunOptions
from parliament_assets.orchestration.runs.run import Run
from parliament_assets.settings import Settings
from parliament_assets.warehouse.draft import drafting

RUN = "run"
ORDERS_SCHEMA = {
    "refetch": dg.Field(
        dg.Noneable([str]),
        description="Quarters to fetch again, like 2024-Q1; all that is stale follows. Unset: rebuild the selection.",
    ),
    "reload_seats": dg.Field(bool, is_required=False),
    "retry_texts": dg.Field(str, is_required=False, description="all, recent or none."),
    "refit_topics": dg.Field(bool, is_required=False, description="Refit the topic maps that are due."),
    "allow_shrink": dg.Field(bool, is_required=False, description="Accept that stored records have vanished."),
    "cursor_ticket": dg.Field(dg.Noneable(str), description="Set by the sensor."),
    "demo": dg.Field(dg.Noneable(str), description="Set by `parliament demo`."),
}


def workbench_resource(settings: Settings) -> dg.ResourceDefinition:
    """The settings stay in this closure, so that no key reaches a run's record."""

    @dg.resource(config_schema=ORDERS_SCHEMA, description="The run's turn at the warehouse, its draft and its source.")
    def workbench(context: dg.InitResourceContext) -> Iterator[Run]:
        assert context.log and context.instance and context.run
        context.instance.add_run_tags(context.run.run_id, this_process())
        with _as_failure(), logging_to(context.log), drafting(settings) as draft:
            yield (run := Run(draft, settings, RunOptions(**context.resource_config)))
            # Dagster also closes a resource normally when a run is interrupted between two steps.
            if not run.is_spoiled and (run.has_failed or _has_run_all_steps(context.instance, context.run)):
                _publish(run)

    return workbench


class NotPublished(dg.DagsterError):
    """Of any other error in a resource that closes, Dagster takes note and calls the run a success."""


def _publish(run: Run) -> None:
    try:
        with explaining_storage_errors():
            run.publish()
    except Exception as error:
        raise NotPublished(f"The warehouse was not replaced. {error}") from error


def _has_run_all_steps(instance: dg.DagsterInstance, run: dg.DagsterRun) -> bool:
    plan = instance.get_execution_plan_snapshot(run.execution_plan_snapshot_id or "")
    finished = {event.step_key for event in instance.all_logs(run.run_id, dg.DagsterEventType.STEP_SUCCESS)}
    return finished.issuperset(plan.step_keys_to_execute)


def run_config(options: RunOptions) -> dict[str, Any]:
    return {"resources": {RUN: {"config": asdict(options)}}}


@contextmanager
def guarded(run: Run, *, spoils: bool) -> Iterator[None]:
    """Notes a failure on the workbench. After one that spoils the draft, further work is pointless."""
    if run.is_spoiled:
        raise Abandoned("Not built, because an earlier step failed and the run's changes are dropped.")
    try:
        with _as_failure():
            yield
    except BaseException as error:
        run.has_failed = True
        run.is_spoiled |= spoils or not isinstance(error, Exception)
        raise


class Abandoned(dg.Failure):
    """Follows from another failure."""


@contextmanager
def logging_to(dagster_log: logging.Logger) -> Iterator[None]:
    """Shows the package's log lines with the run in the UI."""

    class Forward(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            dagster_log.log(record.levelno, "%s", record.getMessage())

    package, handler = logging.getLogger("parliament_assets"), Forward(logging.INFO)
    package.setLevel(package.level or logging.INFO)
    package.addHandler(handler)
    try:
        yield
    finally:
        package.removeHandler(handler)


@contextmanager
def _as_failure() -> Iterator[None]:
    try:
        with explaining_storage_errors():
            yield
    except ParliamentError as error:
        raise dg.Failure(str(error), allow_retries=False) from None
