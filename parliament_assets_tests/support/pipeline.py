"""Runs the pipeline in this process, which saves each test Dagster's start-up, and compares warehouses."""

import numpy as np

from parliament_assets.orchestration.runner import run_job
from parliament_assets.orchestration.runs.plans import plan_build, plan_refresh
from parliament_assets.warehouse.locks import run_lock
from parliament_assets.warehouse.reading import read_warehouse

RECORD_TABLES = ("motions", "motion_texts", "party_votes", "mp_metadata", "mp_votes")


def carry_out(settings, plan):
    with run_lock(settings):
        run_job(settings, "tables", plan.options, plan)


def build(settings, first, last, **options):
    carry_out(settings, plan_build(settings, first, last, **options))


def refresh(settings):
    """The plan that it carried out, if any."""
    if plan := plan_refresh(settings, reports=False):
        carry_out(settings, plan)
    return plan


def query(settings, sql, *values):
    with read_warehouse(settings.warehouse) as db:
        return db.execute(sql, values).fetchall()


def assert_same_results(found, expected):
    """The same records exactly, and the same positions up to rounding."""
    for table in RECORD_TABLES:
        digest = f"select count(*), sum(hash(stored)) from {table} as stored"
        assert query(found, digest) == query(expected, digest), table
    for positions in (
        "select window_id, party, [x, y, region_major] from party_positions order by all",
        "select window_id, mp_id, [x, y] from mp_positions order by all",
        "select window_id, entity_id, vector from svd_vectors order by all",
    ):
        ours, theirs = query(found, positions), query(expected, positions)
        assert [row[:2] for row in ours] == [row[:2] for row in theirs]
        np.testing.assert_allclose([row[2] for row in ours], [row[2] for row in theirs], atol=1e-5)
