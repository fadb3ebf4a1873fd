"""`parliament ui` as a process, with a browser tab on it and its GraphQL API to check what the tab did."""

import json
import signal
import socket
from contextlib import contextmanager, suppress
from urllib.request import Request, urlopen

import psutil

from parliament_assets.orchestration.partitions import key_of
from parliament_assets_tests.support.browser import chromium
from parliament_assets_tests.support.commands import start, wait_until

LOCATION = "parliament_assets.definitions"
ENDED = ("SUCCESS", "FAILURE", "CANCELED")


class DagsterUi:
    def __init__(self, port, page):
        self.port, self.url, self.page = port, f"http://127.0.0.1:{port}", page
        page.set_default_timeout(60_000)
        page.route(lambda address: not address.startswith(self.url), lambda route: route.abort())

    def ask(self, query):
        body = json.dumps({"query": query}).encode()
        with urlopen(Request(f"{self.url}/graphql", body, {"Content-Type": "application/json"})) as response:
            [answer] = json.load(response)["data"].values()
        return answer

    def runs(self):
        """Oldest first."""
        found = self.ask("{runsOrError {... on Runs {results {id status tags {key value}}}}}")["results"]
        return [run | {"tags": {tag["key"]: tag["value"] for tag in run["tags"]}} for run in reversed(found)]

    @contextmanager
    def next_run(self):
        """Gives a dict that holds the first run that the block causes, once that has ended."""
        count, ended = len(self.runs()), {}
        yield ended
        wait_until(lambda: any(run["status"] in ENDED for run in self.runs()[count:][:1]), pause=0.5)
        ended.update(self.runs()[count])

    def switch(self, name):
        self.page.goto(f"{self.url}/automation")
        row = self.page.locator("[data-index]").filter(has_text=name)
        with self.page.expect_response(lambda response: "op=St" in response.url):
            row.locator("label:has(#handle)").click()

    def backfill(self, address, button, first, last):
        self.page.goto(f"{self.url}/{address}")
        self.page.get_by_role("button", name=button).first.click()
        show_all = self.page.get_by_text("Show all partitions")
        show_all.or_(self.page.get_by_placeholder("ex:")).first.wait_for()
        if show_all.count():
            show_all.click()
        self.page.get_by_placeholder("ex:").fill(f"[{key_of(first)}...{key_of(last)}]")
        self.page.get_by_placeholder("ex:").press("Enter")
        with self.page.expect_response(lambda response: "LaunchPartitionBackfill" in response.url) as launched:
            self.page.get_by_role("button", name="Launch backfill").click()
        assert "backfillId" in launched.value.text()

    def backfills(self):
        found = self.ask("{partitionBackfillsOrError {... on PartitionBackfills {results {status}}}}")
        return [backfill["status"] for backfill in found["results"]]

    def partition_counts(self):
        """By asset, how many partitions show as materialized and as failed."""
        nodes = self.ask("{assetNodes {assetKey {path} partitionStats {numMaterialized numFailed}}}")
        return {_name(node): tuple(node["partitionStats"].values()) for node in nodes if node["partitionStats"]}

    def unsynced(self, quarters):
        """The assets that show so, or one of whose partitions does."""
        keys = ", ".join(f'{{path: ["{name}"]}}' for name in self.partition_counts())
        status = f"status: staleStatusByPartition(partitions: {json.dumps(list(map(key_of, quarters)))})"
        nodes = self.ask(f"{{assetNodes(assetKeys: [{keys}]) {{assetKey {{path}} {status}}}}}")
        nodes += self.ask("{assetNodes {assetKey {path} status: staleStatus}}")
        return [_name(node) for node in nodes if "STALE" in node["status"]]


@contextmanager
def dagster_ui(settings, **env):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with settings.data_dir.with_name("ui.log").open("w") as log:
        env |= {"PARLIAMENT_API_URL": settings.api_url}
        server = start(settings.data_dir, "ui", "--port", port, env=env, stdout=log, stderr=log)
    try:
        wait_until(lambda: _is_listening(port), pause=0.2)
        with chromium() as browser:
            yield DagsterUi(port, browser.new_page())
    finally:
        family = psutil.Process(server.pid).children(recursive=True)
        server.send_signal(signal.SIGINT)
        server.wait(60)
    assert server.returncode == 0
    for process in family:
        with suppress(psutil.NoSuchProcess):
            assert process.status() == psutil.STATUS_ZOMBIE


def _name(node):
    return node["assetKey"]["path"][0]


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
