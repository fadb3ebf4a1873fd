"""The sensor and the schedule that keep the warehouse current."""

import time
from itertools import takewhile

import dagster as dg

from parliament_assets.errors import ParliamentError
from parliament_assets.orchestration.instance import fail_dead_runs, unfinished_runs
from parliament_assets.orchestration.jobs import EVERYTHING
from parliament_assets.orchestration.partitions import range_tags
from parliament_assets.orchestration.resources import run_config
from parliament_assets.orchestration.runs.options import Plan
from parliament_assets.orchestration.runs.plans import NotBuilt, plan_refresh, plan_upkeep
from parliament_assets.quarters import DUTCH_TIME
from parliament_assets.settings import Settings
from parliament_assets.warehouse.locks import Busy, run_lock

LONGEST_REST = 3600


def source_sensor(settings: Settings) -> dg.SensorDefinition:
    @dg.sensor(
        job=EVERYTHING,
        minimum_interval_seconds=settings.sensor_seconds,
        default_status=dg.DefaultSensorStatus.RUNNING,
        description="Takes in what changed at the source, and mends whatever has gone stale.",
    )
    def source_changes(context: dg.SensorEvaluationContext) -> dg.RunRequest | dg.SkipReason:
        try:
            with run_lock(settings, wait=False):
                fail_dead_runs(context.instance)
                if unfinished_runs(context.instance):
                    raise Busy
                if (rest := _rest_after_failures(context.instance, settings.sensor_seconds)) > 0:
                    return dg.SkipReason(f"The last run failed; trying again in {rest:.0f} s.")
                plan = plan_refresh(settings, reports=True)
        except Busy:
            return dg.SkipReason("A run is at work.")
        except NotBuilt:
            return dg.SkipReason("Nothing is built yet. Materialize some quarters, or wait for the nightly schedule.")
        except ParliamentError as error:
            raise dg.Failure(str(error)) from None
        return _request(plan) if plan else dg.SkipReason("Nothing has changed.")

    return source_changes


def upkeep_schedule(settings: Settings) -> dg.ScheduleDefinition:
    @dg.schedule(
        job=EVERYTHING,
        cron_schedule="15 5 * * *",
        execution_timezone=DUTCH_TIME.key,
        default_status=dg.DefaultScheduleStatus.RUNNING,
        description="Backfills closed and missed quarters, reads recent ones again, retries texts, refits what is due.",
    )
    def nightly_upkeep() -> dg.RunRequest:
        return _request(plan_upkeep(settings))

    return nightly_upkeep


def _request(plan: Plan) -> dg.RunRequest:
    # No run key: a change must be asked for again until a run has succeeded with it.
    return dg.RunRequest(
        run_config=run_config(plan.options), tags=range_tags(plan.first, plan.last) | {"reason": plan.reason}
    )


def _rest_after_failures(instance: dg.DagsterInstance, interval: float) -> float:
    """The first failure is retried at once; after that the pause doubles."""
    latest = instance.get_run_records(limit=16)
    failed = list(takewhile(lambda record: record.dagster_run.is_failure, latest))
    if len(failed) < 2:
        return 0
    return (failed[0].end_time or 0) + min(interval * 2.0 ** (len(failed) - 1), LONGEST_REST) - time.time()
