"""Finds every kind of page of a site, and what is wrong with the one that is shown."""

import re
from pathlib import Path

from parliament_assets.site.catalogue import entries_of
from parliament_assets_tests.support.browser import OVERFLOWS

AXE = Path(__file__).parents[2] / ".ci" / "node_modules" / "axe-core" / "axe.min.js"
AXE_MISSING = "needs axe-core: `npm install --no-save --prefix .ci axe-core`"
CHARTS = """Promise.all([...document.querySelectorAll("chart-figure")].map(async ({ chart, plot }) => ({
    name: chart.name ?? null,
    title: chart.title,
    basis: chart.basis ?? "",
    isDrawn: Boolean(plot.querySelector(".main-svg")),
    unnamed: Object.keys((await chart.rows())[0] ?? {}).filter(name => !hasText(`columns.${name}`)),
})))"""


def every_page(reader, site, parameters):
    """Visits the pages of the menu, and the first page of each other route that those link to."""
    reader.visit(site, f"?{parameters}")
    routes = reader.evaluate("[...ROUTES.keys()]")
    found = {}
    for route in routes:
        for link in reader.evaluate("[...document.querySelectorAll(`a[href^='#/']`)].map(link => link.hash.slice(2))"):
            found.setdefault(re.split("[/?]", link)[0], link.partition("?")[0])
        reader.visit(site, f"{found[route]}?{parameters}")
        yield found[route]


def faults(reader):
    """Of the page's width, its language and its charts."""
    language, text = reader.evaluate("[LANGUAGE, document.body.innerText]")
    charts = reader.evaluate(CHARTS)
    names = [chart["name"] for chart in charts if chart["name"]]
    found = [f"it says {word!r}" for word in re.findall(r"\b(?:undefined|null|NaN|false)\b|\[object|\{\w+\}", text)]
    found += ["it is wider than the screen"] * reader.evaluate(OVERFLOWS)
    found += ["two charts share a name"] * (len(names) != len(set(names)))
    found += [f"it says {words!r}" for words in _foreign_to(language) if words in text]
    for chart in charts:
        found += [f"{chart['title']!r} is not drawn"] * (not chart["isDrawn"])
        found += [f"{chart['title']!r} has no dates"] * (not re.search(r"\b\d{4}\b", chart["basis"]))
        found += [f"the column {name} has no heading" for name in chart["unnamed"]]
    return found


def _foreign_to(language):
    """The longer stretches of the English catalogue, on a Dutch page. An English page has Dutch titles by right."""
    texts = (entry if isinstance(entry, str) else entry["other"] for entry in entries_of("en").values())
    stretches = {part.strip() for text in texts for part in re.split(r"\{\w+\}", text)}
    return {stretch for stretch in stretches if stretch.count(" ") >= 3} if language == "nl" else set()


def axe_violations(reader):
    """The page's policy forbids other scripts, but not what the browser's driver evaluates."""
    if not reader.evaluate("'axe' in window"):
        reader.evaluate(f"(() => {{ {AXE.read_text(encoding='utf-8')} }})()")
    # A chart is one picture to a screen reader, and has its table.
    run = "axe.run({ exclude: ['.plot > *'] }, { resultTypes: ['violations'], preload: false })"
    violations = reader.evaluate(f"{run}.then(results => results.violations)")
    return [f"{one['id']}: {one['nodes'][0]['html'][:120]}" for one in violations]
