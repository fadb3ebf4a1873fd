"""Writes the static site: one page, its styles and scripts, and the data that they load."""

import os
from collections.abc import Iterator
from pathlib import Path

from duckdb import DuckDBPyConnection

from parliament_assets.queries.shares import MIN_VOTES
from parliament_assets.site.catalogue import Catalogue, template_words
from parliament_assets.site.command_selects import COMMAND_SELECTS
from parliament_assets.site.data import BY_MOTION, NUMBERING, SHARD_ROWS, SHARDED, WHOLE, edition_of, write_data
from parliament_assets.site.feed import FEED_WEEKS, FEEDS, is_own_feed
from parliament_assets.site.guide.page import GUIDE_INPUTS
from parliament_assets.site.resources import PLOTLY, TEMPLATES, is_own_page, listing, masthead
from parliament_assets.warehouse.folders import read_head
from parliament_assets.warehouse.lineage import tables_named
from parliament_assets.warehouse.output_folder import OutputFolder, updating
from parliament_assets.warehouse.tables import TABLES

SELECTS = [query for part in (COMMAND_SELECTS, NUMBERING, WHOLE, BY_MOTION, SHARDED) for query in part.values()]
SITE_INPUTS = tuple(sorted({*tables_named("\n;".join([*SELECTS, FEED_WEEKS]), set(TABLES)), *GUIDE_INPUTS}))
STYLES = ("styles",)
SCRIPTS = ("scripts/core", "scripts/charts", "scripts/parts", "scripts/pages", "scripts/site")
SEARCH_SCRIPTS = ("scripts/search",)  # loaded by the explorer
PLOTLY_PATH = "scripts/plotly.min.js"
RETIRED_SCRIPTS = ("scripts/parts/search.js", "scripts/parts/sides.js")  # of 0.1.0, which kept no manifest


def write_site(
    db: DuckDBPyConnection, folder: Path, *, site_url: str | None = None, guide_ids: str | None = None
) -> None:
    """Bring the site in the folder up to date. What the user added to it stays."""
    with updating(folder, "site", _recognise) as site:
        editions = write_data(db, site, site_url, guide_ids)
        styles, scripts = _copy(site, STYLES), _copy(site, SCRIPTS)
        site.write(PLOTLY_PATH, PLOTLY.read_bytes())
        page = TEMPLATES.get_template("site.html").render(
            template_words(),
            chamber=masthead(db),
            styles=styles,
            scripts=scripts,
            search_scripts=_copy(site, SEARCH_SCRIPTS),
            editions=editions,
            feeds={name: (language, Catalogue(language)) for language, name in FEEDS.items()},
            shard_rows=SHARD_ROWS,
            min_votes=MIN_VOTES,
        )
        site.write("index.html", page.encode())  # last, so that it never names a file that is yet to come


def _copy(site: OutputFolder, folders: tuple[str, ...]) -> list[str]:
    """Returns the addresses of the files. They change with the content, so that no browser keeps an old one."""
    addresses = []
    for path, file in listing(*folders):
        site.write(path, content := file.read_bytes())
        addresses.append(f"{path}?{edition_of(content)}")
    return addresses


def _recognise(folder: Path) -> Iterator[str]:
    """Our page, those of our styles and scripts that it names, and the feeds and data files by their first words."""
    page = read_head(folder / "index.html")
    if is_own_page(page) and b"data-shard-rows=" in page:
        yield "index.html"
        paths = [PLOTLY_PATH, *dict(listing(*STYLES, *SCRIPTS, *SEARCH_SCRIPTS)), *RETIRED_SCRIPTS]
        yield from (path for path in paths if f'"{path}'.encode() in page)
    yield from (name for name in FEEDS.values() if is_own_feed(read_head(folder / name)))
    for file in (folder / "data").glob("*.js"):
        if read_head(file).startswith(b'receive({"name":"%b","edition":' % os.fsencode(file.stem)):
            yield f"data/{file.name}"
