"""The system's own Firefox through WebDriver BiDi. Playwright drives its own build, and asks more than an ESR can."""

import base64
import json
import shutil
import subprocess
import tempfile
import time
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any

from websockets.sync.client import connect

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
PATIENCE = 60  # seconds
SETTLED = """new Promise(done => (function look() {
    requestAnimationFrame(() => setTimeout(document.querySelector("[aria-busy=true]") ? look : done));
})())"""
PREFERENCES = {
    # Whatever Firefox would send by itself ends at a closed port.
    "network.proxy.type": 1,
    "network.proxy.socks": "127.0.0.1",
    "network.proxy.socks_port": 9,
    "network.proxy.failover_direct": False,
    "network.proxy.allow_bypass": False,
    # Downloads go to `browser.download.dir`, unasked and unopened.
    "browser.download.folderList": 2,
    "browser.download.viewableInternally.enabledTypes": "",
}


@contextmanager
def firefox_reader():
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        downloads = Path(folder, "downloads")
        downloads.mkdir()
        preferences = PREFERENCES | {"browser.download.dir": str(downloads)}
        lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in preferences.items())
        Path(folder, "user.js").write_text("".join(lines), encoding="utf-8")
        command = [FIREFOX, "--headless", "--no-remote", "--profile", folder, "--remote-debugging-port=0"]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
            try:
                server = json.loads(_awaited(Path(folder), "WebDriverBiDiServer.json").read_bytes())
                with connect(f"ws://127.0.0.1:{server['ws_port']}/session", max_size=None, proxy=None) as socket:
                    yield FirefoxReader(socket, downloads)
            finally:
                process.terminate()


def _awaited(folder, pattern):
    deadline = time.monotonic() + PATIENCE
    while not (files := [file for file in folder.glob(pattern) if file.stat().st_size]):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Firefox wrote no {pattern}")
        time.sleep(0.1)
    return files[0]


class FirefoxReader:
    """As much of `Reader` as it takes to check a page."""

    def __init__(self, socket, downloads):
        self._socket, self._downloads, self._ids = socket, downloads, count()
        self.problems = []
        self.browser = f"Firefox {self._send('session.new', capabilities={})['capabilities']['browserVersion']}"
        self._send("session.subscribe", events=["log.entryAdded"])
        self._tab = self._send("browsingContext.create", type="tab")["context"]

    def _send(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(PATIENCE)))["type"] == "event":
            if message["params"]["level"] in ("error", "warn"):
                self.problems.append(message["params"]["text"])
        if message["type"] == "error":
            raise RuntimeError(f"{method}: {message['message']}")
        return message["result"]

    def evaluate(self, expression: str) -> Any:
        as_json = f"Promise.resolve({expression}).then(value => JSON.stringify(value ?? null))"
        answer = self._send("script.evaluate", expression=as_json, target={"context": self._tab}, awaitPromise=True)
        if answer["type"] == "exception":
            raise RuntimeError(answer["exceptionDetails"]["text"])
        return json.loads(answer["result"]["value"])

    def visit(self, site, address):
        url = f"{(site / 'index.html').as_uri()}#/{address}"
        self._send("browsingContext.navigate", context=self._tab, url=url, wait="complete")
        self.evaluate(SETTLED)

    def resize(self, viewport: dict[str, int]) -> None:
        self._send("browsingContext.setViewport", context=self._tab, viewport=viewport)

    def screenshot(self) -> bytes:
        taken = self._send("browsingContext.captureScreenshot", context=self._tab, origin="document")
        return base64.b64decode(taken["data"])

    def saved(self, expression: str, extension: str) -> bytes:
        self.evaluate(expression)
        content = (file := _awaited(self._downloads, f"*.{extension}")).read_bytes()
        file.unlink()
        return content
