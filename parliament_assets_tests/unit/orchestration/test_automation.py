"""What the sensor and the schedule ask for. integration/test_ui.py runs the sensor in the real daemon."""

import dagster as dg
import pytest

from parliament_assets.orchestration.automation import source_sensor, upkeep_schedule
from parliament_assets.orchestration.instance import PROCESS_TAG, process_tag
from parliament_assets.orchestration.partitions import range_tags
from parliament_assets.quarters import Quarter
from parliament_assets.settings import Settings


@dg.job
def any_job():
    pass


@pytest.fixture
def instance():
    with dg.instance_for_test() as found:
        yield found


def tick(tmp_path, instance):
    return source_sensor(Settings(data_dir=tmp_path))(dg.build_sensor_context(instance=instance)).skip_message


def test_the_sensor_waits_for_a_live_run_but_not_for_a_dead_one(tmp_path, instance):
    run = instance.create_run_for_job(any_job, status=dg.DagsterRunStatus.STARTED)
    instance.add_run_tags(run.run_id, tag := process_tag(run.run_id))
    assert tick(tmp_path, instance) == "A run is at work."
    instance.add_run_tags(run.run_id, {PROCESS_TAG: f"{tag[PROCESS_TAG]}0"})  # its PID was reused
    assert "Nothing is built yet" in tick(tmp_path, instance)
    assert instance.get_run_by_id(run.run_id).is_failure


def test_a_re_execution_is_not_taken_for_its_dead_parent(tmp_path, instance):
    inherited = {PROCESS_TAG: process_tag("parent")[PROCESS_TAG] + "0"}
    run = instance.create_run_for_job(any_job, tags=inherited)
    assert tick(tmp_path, instance) == "A run is at work."
    assert not instance.get_run_by_id(run.run_id).is_finished


def test_the_sensor_rests_after_repeated_failures(tmp_path, instance):
    for _ in range(3):
        instance.report_run_failed(instance.create_run_for_job(any_job, tags=range_tags(*[Quarter(2024, 1)] * 2)))
    assert tick(tmp_path, instance).startswith("The last run failed; trying again in 2")


def test_the_schedule_builds_an_empty_warehouse_in_one_run(tmp_path, instance):
    request = upkeep_schedule(Settings(data_dir=tmp_path))(dg.build_schedule_context(instance))
    first, last = Quarter(2016, 1), Quarter.running()
    assert request.tags.items() >= range_tags(first, last).items()
    assert request.run_config["resources"]["run"]["config"]["refetch"] == list(map(str, first.through(last)))
