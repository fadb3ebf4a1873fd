"""The sensor and the schedule that keep the warehouse current."""

import time

import dagster as dg

from parliament_assets.errors import ParliamentError
from parliament_assets.orchestration.assets import ASSETS
from parliament_assets.orchestration.instance import fail_dead_runs, unfinished_runs, unsuccessful_runs
from parliament_assets.orchestration.jobs import EVERYTHING, PUBLISH_ONLY
from parliament_assets.orchestration.partitions import range_of, range_tags
from parliament_assets.orchestration.resources import run_config
from parliament_assets.orchestration.runs.options import Plan
from parliament_assets.orchestration.runs.outputs import FROM_TEXTS
from parliament_assets.orchestration.runs.plans import NotBuilt, has_votes_to_publish, plan_refresh, plan_upkeep
from parliament_assets.quarters import DUTCH_TIME
from parliament_assets.settings import Settings
from parliament_assets.warehouse.locks import Busy, run_lock

LONGEST_REST = 3600


def source_sensor(settings: Settings) -> dg.SensorDefinition:
    @dg.sensor(
        jobs=[EVERYTHING, PUBLISH_ONLY],
        minimum_interval_seconds=settings.sensor_seconds,
        default_status=dg.DefaultSensorStatus.RUNNING,
        description="Takes in what changed at the source, rebuilds what is stale, and publishes what is staged.",
    )
    def source_changes(context: dg.SensorEvaluationContext) -> dg.RunRequest | dg.SkipReason:
        instance = context.instance
        try:
            with run_lock(settings, wait=False):
                fail_dead_runs(instance)
                if unfinished_runs(instance):
                    raise Busy
                if any(leaves_votes_to_publish(instance, run, settings) for run in instance.get_runs(limit=1)):
                    return dg.RunRequest(job_name=PUBLISH_ONLY.name, tags={"reason": "Publishing the votes"})
                if (rest := _rest_after_failures(instance, settings.sensor_seconds)) > 0:
                    return dg.SkipReason(f"The last run failed; trying again in {rest:.0f} s.")
                plan = plan_refresh(settings, reports=True, patient=False)  # the next tick tries again
        except Busy:
            return dg.SkipReason("A run is at work.")
        except NotBuilt:
            return dg.SkipReason("Nothing is built yet. Materialize some quarters, or wait for the nightly schedule.")
        except ParliamentError as error:
            raise dg.Failure(str(error)) from None
        return _request(instance, plan) if plan else dg.SkipReason("Nothing has changed.")

    return source_changes


def upkeep_schedule(settings: Settings) -> dg.ScheduleDefinition:
    @dg.schedule(
        job=EVERYTHING,
        cron_schedule=settings.upkeep_cron,
        execution_timezone=DUTCH_TIME.key,
        default_status=dg.DefaultScheduleStatus.RUNNING,
        description="Backfills closed and missed quarters, reads recent ones again, retries texts, refits what is due.",
    )
    def nightly_upkeep(context: dg.ScheduleEvaluationContext) -> dg.RunRequest:
        try:
            with run_lock(settings):
                return _request(context.instance, plan_upkeep(settings, patient=False))
        except ParliamentError as error:
            raise dg.Failure(str(error)) from None

    return nightly_upkeep


def plan_tags(instance: dg.DagsterInstance, plan: Plan) -> dict[str, str]:
    """Its range is widened over the partitions that failed runs have marked, so that this run clears them."""
    marked = [quarter for record in unsuccessful_runs(instance) for quarter in range_of(record.dagster_run)]
    first = min([plan.first, *(max(quarter, plan.earliest) for quarter in marked)])
    return range_tags(first, plan.last) | {"reason": plan.reason}


def leaves_votes_to_publish(instance: dg.DagsterInstance, run: dg.DagsterRun, settings: Settings) -> bool:
    """Whether the run has failed only in what needs texts, and was not cancelled."""
    if run.status != dg.DagsterRunStatus.FAILURE:
        return False
    failed = {event.step_key for event in instance.all_logs(run.run_id, dg.DagsterEventType.STEP_FAILURE)}
    tables = {key.to_user_string() for asset in ASSETS if asset.op.name in failed for key in asset.keys}
    return bool(tables) and tables <= FROM_TEXTS and has_votes_to_publish(settings)


def _request(instance: dg.DagsterInstance, plan: Plan) -> dg.RunRequest:
    # No run key: a change must be asked for again until a run has succeeded with it.
    return dg.RunRequest(job_name=EVERYTHING.name, run_config=run_config(plan.options), tags=plan_tags(instance, plan))


def _rest_after_failures(instance: dg.DagsterInstance, interval: float) -> float:
    """The first failure is retried at once; after that the pause doubles."""
    if len(failed := unsuccessful_runs(instance)) < 2:
        return 0
    return (failed[0].end_time or 0) + min(interval * 2.0 ** (len(failed) - 1), LONGEST_REST) - time.time()
