"""Writes the static site: one page, its styles and scripts, and the data that they load."""

from pathlib import Path

from duckdb import DuckDBPyConnection

from parliament_assets.site.data import BY_MOTION, NUMBERING, SHARD_ROWS, WHOLE, write_data
from parliament_assets.site.resources import TEMPLATES, listing, masthead, plotly_script
from parliament_assets.warehouse.folders import replacing
from parliament_assets.warehouse.lineage import tables_named
from parliament_assets.warehouse.tables import TABLES

SITE_INPUTS = tables_named("\n;".join([*NUMBERING.values(), *WHOLE.values(), *BY_MOTION.values()]), set(TABLES))


def write_site(db: DuckDBPyConnection, folder: Path) -> None:
    """Replace the folder, whole or not at all."""
    styles = dict(listing("styles"))
    scripts = dict(listing("scripts/core", "scripts/charts", "scripts/parts", "scripts/pages", "scripts/site"))
    with replacing(folder) as fresh:
        edition = write_data(db, fresh / "data")
        for path, file in (styles | scripts).items():
            (fresh / path).parent.mkdir(parents=True, exist_ok=True)
            (fresh / path).write_bytes(file.read_bytes())
        (fresh / "scripts" / "plotly.min.js").write_text(plotly_script(), encoding="utf-8")
        page = TEMPLATES.get_template("site.html").render(
            chamber=masthead(db), styles=styles, scripts=scripts, edition=edition, shard_rows=SHARD_ROWS
        )
        (fresh / "index.html").write_text(page, encoding="utf-8")
