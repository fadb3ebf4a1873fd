"""Stores the assets' rows in the staging copy of the warehouse."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import dagster as dg

from parliament_assets.orchestration.resources import explaining_errors
from parliament_assets.orchestration.runs.run import Built, Run
from parliament_assets.warehouse.schema import Table


@dataclass
class Replacement:
    """The output of all tables that were built together. It is stored once, before any of them counts as done."""

    tables: Sequence[Table]
    built: Built | None  # None once it is stored, and if they were current
    when_stored: Callable[[str], None]


class StagingIOManager(dg.IOManager):
    def __init__(self, run: Run) -> None:
        self._run = run

    def handle_output(self, context: dg.OutputContext, obj: Replacement) -> None:
        with explaining_errors(self._run):
            if obj.built:
                self._run.store(obj.tables, obj.built)
                obj.built = None
            obj.when_stored(context.name)

    def load_input(self, context: dg.InputContext) -> None:
        raise NotImplementedError("An asset names its inputs as deps, and selects what it needs from `run.db`.")


@dg.io_manager(required_resource_keys={"run"}, description="Replaces rows and their ledger entries in one transaction.")
def staging_io_manager(context: dg.InitResourceContext) -> StagingIOManager:
    return StagingIOManager(context.resources.run)
