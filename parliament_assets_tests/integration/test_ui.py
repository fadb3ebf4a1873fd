"""`parliament ui` with its real webserver and daemon, driven through a browser."""

import json
import signal
import socket
import sys
from contextlib import suppress
from urllib.request import Request, urlopen

import psutil
import pytest

from parliament_assets.orchestration.partitions import key_of
from parliament_assets_tests.support.browser import CHROMIUM, chromium
from parliament_assets_tests.support.commands import parliament, start, wait_until
from parliament_assets_tests.support.kamer import QUARTERS, guid
from parliament_assets_tests.support.pipeline import query

RUNS = "{runsOrError {... on Runs {results {jobName status tags {key value}}}}}"


def finished_runs(url):
    """Oldest first, as (job, status, first partition)."""
    request = Request(f"{url}/graphql", json.dumps({"query": RUNS}).encode(), {"Content-Type": "application/json"})
    with urlopen(request) as response:
        runs = json.load(response)["data"]["runsOrError"]["results"]
    return [
        (run["jobName"], run["status"], tag["value"])
        for run in reversed(runs)
        for tag in run["tags"]
        if tag["key"].endswith("range_start") and run["status"] in ("SUCCESS", "FAILURE")
    ]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.mark.skipif(not CHROMIUM, reason="needs `chromium` on the PATH")
@pytest.mark.skipif(sys.platform == "win32", reason="stops the UI with a POSIX signal")
def test_a_range_is_one_run_and_the_sensor_keeps_it_current(api, fresh, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    url, first, running = f"http://127.0.0.1:{port}", key_of(QUARTERS[2]), key_of(QUARTERS[-1] + 1)
    env = {"PARLIAMENT_API_URL": fresh.api_url, "PARLIAMENT_SENSOR_SECONDS": "1"}
    with (tmp_path / "ui.log").open("w") as log:
        ui = start(fresh.data_dir, "ui", "--port", port, env=env, stdout=log, stderr=log)
    try:
        wait_until(lambda: is_listening(port))
        assert "is in use" in parliament(fresh.data_dir, "ui", "--port", port, succeeds=False).stderr
        with chromium() as browser:
            (page := browser.new_page()).set_default_timeout(90_000)
            page.route(lambda address: not address.startswith(url), lambda route: route.abort())
            page.goto(f"{url}/locations/parliament_assets.definitions/jobs/everything")
            page.get_by_role("button", name="Materialize all").click()
            page.get_by_text("Show all partitions").click()
            page.get_by_placeholder("ex:").fill(f"[{first}...{running}]")
            page.get_by_placeholder("ex:").press("Enter")
            with page.expect_response(lambda response: "LaunchPartitionBackfill" in response.url):
                page.get_by_role("button", name="Launch backfill").click()
        wait_until(lambda: finished_runs(url), pause=1)
        assert query(fresh, "select count(*) from motions") == [(60,)]

        api.delete("Besluit", [guid("Besluit", "3.0")])
        wait_until(lambda: len(finished_runs(url)) > 1, pause=1)
        assert finished_runs(url) == [("everything", "SUCCESS", first), ("everything", "SUCCESS", key_of(QUARTERS[3]))]
        assert query(fresh, "select count(*), (select count(*) from motion_topics) from motions") == [(59, 59)]
        assert "not current" not in parliament(fresh.data_dir, "status").stdout
    finally:
        family = psutil.Process(ui.pid).children(recursive=True)
        ui.send_signal(signal.SIGINT)
        ui.wait(60)
    assert ui.returncode == 0
    for process in family:
        with suppress(psutil.NoSuchProcess):
            assert process.status() == psutil.STATUS_ZOMBIE
    assert "telemetry: {enabled: false}" in (fresh.dagster_home / "dagster.yaml").read_text("utf-8")
