"""Runs the pipeline in this process, which saves each test Dagster's start-up."""

from parliament_assets.orchestration.runner import run_job
from parliament_assets.orchestration.runs.options import Plan
from parliament_assets.orchestration.runs.plans import plan_build, plan_refresh, plan_texts
from parliament_assets.warehouse.locks import run_lock
from parliament_assets.warehouse.reading import read_warehouse


def run_once(settings, plan, job="tables"):
    """A job without partitions takes its options in place of a plan."""
    with run_lock(settings):
        run_job(settings, job, *((plan.options, plan) if isinstance(plan, Plan) else (plan,)))


def carry_out(settings, plan):
    while plan:
        run_once(settings, plan)
        plan = plan_texts(settings)


def build(settings, first, last, **options):
    """In one run, where the command takes three."""
    plan = plan_build(settings, first, last, **options)
    run_once(settings, plan._replace(options=plan.options.updated(fetch_texts="all")))


def refresh(settings):
    """The plan that it carried out, if any."""
    if plan := plan_refresh(settings, reports=False):
        carry_out(settings, plan)
    return plan


def query(settings, sql, *values):
    with read_warehouse(settings.warehouse) as db:
        return db.execute(sql, values).fetchall()
