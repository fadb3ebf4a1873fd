"""Puts the definitions together, the same for the UI, the command line and the tests."""

import dagster as dg

from parliament_assets.orchestration import jobs
from parliament_assets.orchestration.assets import geometry, records, reports, similarity, sql
from parliament_assets.orchestration.automation import source_sensor, upkeep_schedule
from parliament_assets.orchestration.checks import table_checks
from parliament_assets.orchestration.io_manager import warehouse_io_manager
from parliament_assets.orchestration.resources import RUN, workbench_resource
from parliament_assets.settings import Settings


def build_definitions(settings: Settings, only_job: str | None = None) -> dg.Definitions:
    """A command that runs one job need not wait for Dagster to resolve the others."""
    all_jobs = (jobs.EVERYTHING, jobs.TABLES, jobs.REPORTS, jobs.SITE)
    return dg.Definitions(
        assets=dg.load_assets_from_modules([records, geometry, similarity, sql, reports]),
        asset_checks=[table_checks],
        jobs=[job for job in all_jobs if only_job in (None, job.name)],
        sensors=[] if only_job else [source_sensor(settings)],
        schedules=[] if only_job else [upkeep_schedule(settings)],
        resources={RUN: workbench_resource(settings), "io_manager": warehouse_io_manager},
        # The steps of a run share one draft of the warehouse.
        executor=dg.in_process_executor,
    )
