"""A run's state as a Dagster resource, and how a step's failures and log lines reach Dagster."""

import logging
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

import dagster as dg
from dagster_duckdb import DuckDBResource
from duckdb import DuckDBPyConnection

from parliament_assets.errors import ParliamentError, explaining_storage_errors
from parliament_assets.orchestration.instance import keeping_history_open, process_tag
from parliament_assets.orchestration.runs.interrupts import noticing_interrupts
from parliament_assets.orchestration.runs.options import RunOptions
from parliament_assets.orchestration.runs.run import Run
from parliament_assets.settings import Settings
from parliament_assets.warehouse.locks import run_lock
from parliament_assets.warehouse.reading import WarehouseDamaged, explaining_damage
from parliament_assets.warehouse.staging import Staging

RUN = "run"


class RunResource(dg.ConfigurableResource[Run], RunOptions):
    """The run's lock on the data folder, its staging copy of the warehouse, and its source."""

    # A resource and no config, so that no key reaches a run's record.
    settings: dg.ResourceDependency[Settings]

    @contextmanager
    def yield_for_execution(self, context: dg.InitResourceContext) -> Iterator[Run]:
        assert context.log and context.instance and context.run
        context.instance.add_run_tags(context.run.run_id, process_tag(context.run.run_id))
        options = RunOptions(**{name: getattr(self, name) for name in RunOptions.model_fields})
        with (
            _as_failure(),
            noticing_interrupts(),
            _logging_to(context.log),
            keeping_history_open(self.settings, context.instance, context.run.run_id),
            run_lock(self.settings),
            closing(Staging(self.settings, _connect)) as staging,
            ExitStack() as at_end,
        ):
            yield Run(staging, self.settings, options, at_end)


def run_config(options: RunOptions) -> dict[str, Any]:
    return {"resources": {RUN: {"config": options.model_dump(exclude_none=True)}}}


@contextmanager
def working(context: dg.AssetExecutionContext | dg.AssetCheckExecutionContext) -> Iterator[Run]:
    """For the work of a step: it does not start after an interrupt, and its errors are explained."""
    _stop_if_interrupted()
    with explaining_errors(context.resources.run):
        yield context.resources.run


def stop_if_cancelled(context: dg.AssetExecutionContext) -> None:
    """Also if the signal never came, as for a run that was only marked as cancelled."""
    stored = context.instance.get_run_by_id(context.run.run_id)
    if not stored or stored.is_finished or stored.status == dg.DagsterRunStatus.CANCELING:
        raise dg.DagsterExecutionInterruptedError("The run was cancelled.")
    _stop_if_interrupted()


def _stop_if_interrupted() -> None:
    """Dagster cancels by a signal, whose exception a library can swallow."""
    with noticing_interrupts() as was_interrupted:
        if was_interrupted():
            raise dg.DagsterExecutionInterruptedError("The run was cancelled.")


@contextmanager
def explaining_errors(run: Run) -> Iterator[None]:
    with _as_failure():
        try:
            with explaining_damage(run.given_settings.warehouse):
                yield
        except WarehouseDamaged:
            run.staging.set_aside()  # it has the damage too, whichever of the two had it first
            raise


def _connect(file: Path, config: dict[str, Any]) -> AbstractContextManager[DuckDBPyConnection]:
    connection: AbstractContextManager[DuckDBPyConnection]
    connection = DuckDBResource(database=str(file), connection_config=config).get_connection()
    return connection


@contextmanager
def _logging_to(dagster_log: logging.Logger) -> Iterator[None]:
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
