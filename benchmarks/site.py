"""Measures the site of a built data folder: writing it, drawing the compass, and answering a search.

    uv run python -m benchmarks.site data [--motions 60000]

With --motions, every motion is copied under new ids until there are at least that many. Needs `chromium` on the PATH.
"""

import argparse
import math
import statistics
import sys
import tempfile
import time
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import duckdb
from playwright.sync_api import Browser

from parliament_assets.settings import Settings
from parliament_assets.site.build import SITE_INPUTS, write_site
from parliament_assets.warehouse.reading import read_warehouse, sql_string
from parliament_assets.warehouse.tables import TABLES
from parliament_assets_tests.support.browser import CHROMIUM, Reader, chromium

RUNS = 5
COPIED_IDS = {name: f"{name} || copy" for name in ("motion_id", "neighbor_id", "earlier_id", "case_id")} | {
    "case_ids": "[id || copy for id in case_ids]",  # else all copies would be votes on one case
}
TYPED = "motie over stikstof"
PAGES = ("parties", "agreement?period=all", "topics", "findings", "method", "motions")

# Milliseconds from the start of navigation to the frame after the first that holds the parties.
WATCH_COMPASS = """window.drawn = new Promise(done => (function look() {
    requestAnimationFrame(document.querySelector(".plot .point") ? () => done(performance.now()) : look);
})())"""
# Milliseconds from a keystroke to the painted results.
TIME_KEYSTROKE = """async text => {
    const input = document.querySelector("input.search"), start = performance.now();
    input.value = text;
    input.dispatchEvent(new Event("input"));
    do await new Promise(done => requestAnimationFrame(() => setTimeout(done)));
    while (document.querySelector(".results").ariaBusy === "true");
    return performance.now() - start;
}"""


def enlarge(source: Path, target: Path, motions: int) -> None:
    with duckdb.connect(target) as db:
        db.execute(f"attach {sql_string(str(source))} as original (read_only)")
        [(count,)] = db.sql("select count(*) from original.motions").fetchall()
        db.execute("create schema internal")
        bookkeeping = db.sql("select table_name from duckdb_tables() where schema_name = 'internal'").fetchall()
        for name in {"warehouse_info", *(f"internal.{name}" for (name,) in bookkeeping if name not in TABLES)}:
            db.execute(f"create table {name} as from original.{name}")
        for name in SITE_INPUTS:
            ids = [column.name for column in TABLES[name].columns if column.name in COPIED_IDS]
            renamed = ", ".join(f"if(copy = 0, {column}, {COPIED_IDS[column]}) as {column}" for column in ids)
            copied = f"select stored.* replace ({renamed}) from original.{name} as stored, range($1) as copies(copy)"
            if "motion_id" in ids and name != "axis_motions":
                db.execute(f"create table {name} as {copied}", [math.ceil(motions / count)])
            else:
                db.execute(f"create table {name} as from original.{name}")


def measure_writing(warehouse: Path, site: Path) -> None:
    with read_warehouse(warehouse) as db:
        wall, cpu = time.perf_counter(), time.process_time()
        write_site(db, site)
        wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
        [(count,)] = db.sql("select count(*) from motions").fetchall()
    size = sum(file.stat().st_size for file in site.rglob("*") if file.is_file())
    print(f"Site of {count:,} motions written in {wall:.2f} s ({cpu:.2f} CPU s), {size / 1e6:.0f} MB")


def measure_compass(browser: Browser, site: Path) -> list[str]:
    times, problems = [], []
    for _ in range(RUNS):
        reader = Reader(browser)  # a new context, so nothing is cached
        reader.page.add_init_script(WATCH_COMPASS)
        times.append(reader.visit(site).evaluate("window.drawn") / 1000)
        loaded = sum(Path(url2pathname(urlsplit(url).path)).stat().st_size for url in reader.files)
        problems += reader.problems
        reader.page.close()
    print(
        f"Compass drawn in {statistics.median(times):.2f} s (slowest of {RUNS}: {max(times):.2f}), "
        f"having loaded {loaded / 1e6:.2f} MB"
    )
    return problems


def measure_search(browser: Browser, site: Path) -> list[str]:
    reader = Reader(browser)
    reader.visit(site)
    for label, address in {"titles": "motions?texts=off", "full texts": "motions"}.items():
        start = time.perf_counter()
        page = reader.visit(site, address)
        loading = time.perf_counter() - start
        times = [page.evaluate(TIME_KEYSTROKE, TYPED[: length + 1]) for length in range(len(TYPED))]
        print(
            f"Search in {label} answered in {statistics.median(times):.0f} ms "
            f"(slowest of {len(times)} keystrokes: {max(times):.0f}), after loading once for {loading:.1f} s"
        )
    reader.visit(site, "motions").locator(".motion .title").first.click()
    reader.settle()
    for address in PAGES:
        reader.visit(site, address)
    return reader.problems


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data_dir", type=Path)
    parser.add_argument("--motions", type=int)
    arguments = parser.parse_args()
    warehouse = Settings(data_dir=arguments.data_dir).warehouse
    if not warehouse.exists() or not CHROMIUM:
        sys.exit(f"This needs a warehouse at {warehouse}, and `chromium` on the PATH.")
    with tempfile.TemporaryDirectory() as folder:
        site, enlarged = Path(folder, "site"), Path(folder, "enlarged.duckdb")
        if arguments.motions:
            enlarge(warehouse, enlarged, arguments.motions)
        measure_writing(enlarged if arguments.motions else warehouse, site)
        with chromium() as browser:
            problems = measure_compass(browser, site) + measure_search(browser, site)
    print(f"Console errors and network requests: {len(problems)}", *problems, sep="\n")
    sys.exit(bool(problems))


if __name__ == "__main__":
    main()
