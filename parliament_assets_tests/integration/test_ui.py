"""`parliament ui` with its real webserver and daemon, driven through a browser."""

import sys

import pytest

from parliament_assets.orchestration.partitions import key_of
from parliament_assets.warehouse.reading import read_warehouse
from parliament_assets_tests.support.browser import CHROMIUM
from parliament_assets_tests.support.commands import parliament, wait_until
from parliament_assets_tests.support.dagster_ui import LOCATION, dagster_ui
from parliament_assets_tests.support.events import materialized
from parliament_assets_tests.support.kamer import QUARTERS, Kamer, guid, motion_xml
from parliament_assets_tests.support.pipeline import query, refresh

pytestmark = [
    pytest.mark.history,
    pytest.mark.skipif(not CHROMIUM, reason="needs `chromium` on the PATH"),
    pytest.mark.skipif(sys.platform == "win32", reason="stops the UI with a POSIX signal"),
]
RUNNING = QUARTERS[-1] + 1
COUNT = "select count(*) from motions"


def test_a_failed_run_is_executed_again_and_a_cancelled_one_publishes_nothing(api, fresh):
    with dagster_ui(fresh, PARLIAMENT_SENSOR_SECONDS="1") as ui:
        assert "is in use" in parliament(fresh.data_dir, "ui", "--port", ui.port, succeeds=False).stderr
        ui.switch("source_changes")
        api.fault("/FractieZetelPersoon", query="$expand", status=400, count=-1)
        with ui.next_run() as failed:
            ui.backfill(f"locations/{LOCATION}/jobs/everything", "Materialize all", QUARTERS[2], RUNNING)
        counts = ui.partition_counts()
        assert (failed["status"], counts["motions"], counts["svd_vectors"]) == ("FAILURE", (3, 0), (0, 3))
        assert not fresh.warehouse.exists()
        with read_warehouse(fresh.staging) as staged:
            assert staged.sql(COUNT).fetchall() == [(60,)]

        api.reset()
        ui.page.goto(f"{ui.url}/runs/{failed['id']}")
        with ui.next_run() as again:
            ui.page.get_by_role("button", name="Re-execute").locator("xpath=following::button[1]").click()
            ui.page.get_by_text("From failure").click()
            confirm = ui.page.get_by_role("button", name="Confirm")  # asked once the daemon has closed the backfill
            wait_until(lambda: len(ui.runs()) > 1 or confirm.count(), pause=0.5)
            if confirm.count():
                confirm.click()
        assert (again["status"], set(ui.partition_counts().values())) == ("SUCCESS", {(3, 0)})
        assert query(fresh, "select count(*), (select count(*) from motion_topics) from motions") == [(60, 60)]

        api.delete("Besluit", [guid("Besluit", "3.0")])
        api.fault("/FractieZetelPersoon", query="$expand", status=429, retry_after=3, count=-1)
        with ui.next_run() as cancelled:
            ui.switch("source_changes")
            wait_until(lambda: api.stats()["by_status"].get("429"), pause=0.1)
            ui.switch("source_changes")
            ui.page.goto(f"{ui.url}/runs/{ui.runs()[-1]['id']}")
            ui.page.get_by_role("button", name="Terminate").click()
            ui.page.get_by_role("button", name="Terminate 1 run").click()
        assert (cancelled["status"], query(fresh, COUNT)) == ("CANCELED", [(60,)])
        assert "awaits publishing" in parliament(fresh.data_dir, "status").stdout

        api.reset()
        with ui.next_run() as resumed:
            ui.switch("source_changes")
        assert resumed["tags"]["dagster/asset_partition_range_start"] == key_of(QUARTERS[3])
        assert (resumed["status"], query(fresh, COUNT)) == ("SUCCESS", [(59,)])
        assert (set(ui.partition_counts().values()), ui.unsynced(QUARTERS[2:])) == ({(3, 0)}, [])
        assert "not current" not in parliament(fresh.data_dir, "status").stdout
    assert "telemetry: {enabled: false}" in (fresh.dagster_home / "dagster.yaml").read_text("utf-8")


def test_the_chain_is_backfilled_and_the_schedule_fires(api, built):
    (kamer := Kamer()).document("0.25", xml="")
    kamer.publish(api)
    refresh(built)
    # Only the schedule finds this text, and it lies outside the range of its run.
    api.upsert(resources={f"Document/{guid('Document', '0.25')}": motion_xml("er toch te zijn")})
    with dagster_ui(built, PARLIAMENT_UPKEEP_CRON="* * * * *", PARLIAMENT_SENSOR_SECONDS="3600") as ui:
        ui.backfill("assets/svd_vectors", "Materialize", QUARTERS[0], QUARTERS[1])
        ui.backfill(f"locations/{LOCATION}/asset-groups/geometry", "Materialize all", QUARTERS[1], QUARTERS[2])
        wait_until(lambda: any("dagster/schedule_name" in run["tags"] for run in ui.runs()), pause=1)
        ui.switch("nightly_upkeep")
        wait_until(lambda: ui.backfills() == ["COMPLETED_SUCCESS"] * 2, pause=1)
        wait_until(lambda: {run["status"] for run in ui.runs()} == {"SUCCESS"}, pause=1)
        assert ui.unsynced(QUARTERS) == []
    assert materialized(built, "motion_texts")[str(QUARTERS[0])]["official_texts"] == 21
