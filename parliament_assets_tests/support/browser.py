"""Headless Chromium, and a reader who visits a site on disk."""

import csv
import shutil
from contextlib import contextmanager
from itertools import combinations
from typing import Any

from playwright.sync_api import sync_playwright

from parliament_assets.site.build import PLOTLY_PATH

PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")  # the first costs least
CHROMIUM = next(filter(None, map(shutil.which, PROGRAMS)), None)
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
    "--disable-quic",
]
DESKTOP, PHONE = {"width": 1280, "height": 900}, {"width": 360, "height": 740}
OVERFLOWS = "document.documentElement.scrollWidth > document.documentElement.clientWidth"
SETTLED = """new Promise((done, fail) => {
    const look = () => (document.querySelector("[aria-busy=true]") ? setTimeout(look, 20) : done());
    requestAnimationFrame(() => setTimeout(look));
    setTimeout(fail, 60_000, new Error(`${location.hash} stays busy`));
})"""


@contextmanager
def chromium():
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET) as browser:
        yield browser


def drop_plotly(site):
    """For a site of which a test shows no chart. Plotly is most of the time that a first page takes."""
    (site / PLOTLY_PATH).write_bytes(b"")
    return site


class Reader:
    """One tab. `problems` holds what the console complained of, and each request that was not for a file.

    An address with `lang=nl` is Dutch in any tab, which is cheaper than a second one with `locale="nl-NL"`.
    """

    def __init__(self, browser, viewport=DESKTOP, locale="en-GB"):
        self.page = browser.new_page(viewport=viewport, locale=locale, offline=True)
        self.browser = f"Chromium {browser.version}"
        self.problems = []
        self.files = []
        self.page.on("pageerror", lambda error: self.problems.append(error.stack))
        self.page.on("console", lambda line: line.type in ("error", "warning") and self.problems.append(line.text))
        self.page.on("request", self._note)

    def _note(self, request):
        if request.url.startswith("file:"):
            self.files.append(request.url)
        elif not request.url.startswith(("data:", "blob:")):
            self.problems.append(f"requested {request.url}")

    def visit(self, site, address=""):
        self.page.goto(f"{(site / 'index.html').as_uri()}#/{address}")
        self.settle()
        return self.page

    def settle(self):
        self.page.evaluate(SETTLED)

    def evaluate(self, expression: str) -> Any:
        return self.page.evaluate(expression)

    def resize(self, viewport: dict[str, int]) -> None:
        self.page.set_viewport_size(viewport)

    def screenshot(self) -> bytes:
        return self.page.screenshot(full_page=True)

    def saved(self, expression: str, extension: str) -> bytes:
        """The content of the file that the expression has the page save."""
        with self.page.expect_download(lambda file: file.suggested_filename.endswith(extension)) as started:
            self.evaluate(expression)
        return started.value.path().read_bytes()

    def text(self, selector="main"):
        return self.page.locator(selector).first.inner_text()

    def download(self, within, label):
        with self.page.expect_download() as started:
            within.get_by_role("button", name=label).first.click()
        return started.value

    def csv_rows(self, within):
        with self.download(within, "CSV").path().open(encoding="utf-8-sig", newline="") as file:
            is_dutch = self.page.locator("html").get_attribute("lang") == "nl"
            return list(csv.DictReader(file, delimiter=";" if is_dutch else ","))

    def click_point(self, plot, x, y):
        """Click where a chart draws those coordinates."""
        plot.scroll_into_view_if_needed()
        left, top = plot.evaluate(
            """(plot, [x, y]) => {
                const { xaxis, yaxis } = plot._fullLayout;
                const area = plot.querySelector(".nsewdrag").getBoundingClientRect();
                return [area.left + xaxis.l2p(x), area.top + yaxis.l2p(y)];
            }""",
            [x, y],
        )
        before = self.page.url
        self.page.mouse.click(left, top, delay=150)
        self.page.wait_for_url(lambda url: url != before)
        self.settle()

    def labels(self):
        """The labels of the first chart, and the pairs among them that overlap."""
        boxes = self.page.locator(".plot").first.evaluate(
            """plot => [...plot.querySelectorAll(".textpoint text")].map(
                label => [label.textContent, label.getBoundingClientRect().toJSON()])"""
        )
        return [text for text, _ in boxes], [
            (one, other)
            for (one, a), (other, b) in combinations(boxes, 2)
            if a["left"] < b["right"] and b["left"] < a["right"] and a["top"] < b["bottom"] and b["top"] < a["bottom"]
        ]

    def overflows(self):
        return self.evaluate(OVERFLOWS)
