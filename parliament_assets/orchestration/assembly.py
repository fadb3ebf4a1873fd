"""Puts the definitions together, the same for the UI, the command line and the tests."""

import dagster as dg

from parliament_assets.orchestration import jobs
from parliament_assets.orchestration.assets import ASSETS
from parliament_assets.orchestration.automation import source_sensor, upkeep_schedule
from parliament_assets.orchestration.checks import advisory_checks
from parliament_assets.orchestration.io_manager import staging_io_manager
from parliament_assets.orchestration.resources import RUN, RunResource
from parliament_assets.settings import Settings


def build_definitions(settings: Settings, only_job: str | None = None) -> dg.Definitions:
    """A command that runs one job need not wait for Dagster to resolve the others."""
    return dg.Definitions(
        assets=ASSETS,
        asset_checks=[advisory_checks],
        jobs=[job for job in jobs.ALL_JOBS if only_job in (None, job.name)],
        sensors=[] if only_job else [source_sensor(settings)],
        schedules=[] if only_job else [upkeep_schedule(settings)],
        resources={
            RUN: RunResource.configure_at_launch(settings=dg.ResourceDefinition.hardcoded_resource(settings)),
            "io_manager": staging_io_manager,
        },
        # The steps of a run share one staging copy of the warehouse.
        executor=dg.in_process_executor,
    )
