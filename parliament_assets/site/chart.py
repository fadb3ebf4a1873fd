"""Writes one compass as a single file, drawn by the same scripts as the site's."""

from pathlib import Path

from duckdb import DuckDBPyConnection

from parliament_assets.queries.compass import Compass
from parliament_assets.queries.phrases import structure_of
from parliament_assets.site.catalogue import template_words
from parliament_assets.site.resources import PLOTLY, TEMPLATES, is_own_page, listing, masthead
from parliament_assets.warehouse.folders import write_output

DRAWN = ("party", "x", "y", "seats", "is_gone", "last_seats", "region_major", "region_minor", "region_angle")
UNSAID = ("compass.seats", "compass.members", "compass.no_members")  # the key says the first, and it has no members


def write_compass_chart(db: DuckDBPyConnection, compass: Compass, path: Path) -> None:
    scripts = listing("scripts/core", "scripts/charts", "scripts/single")
    shown = {
        "label": structure_of(compass.label),
        "basis": [str(compass.basis.first_day), str(compass.basis.last_day), compass.basis.count_contested],
        "remarks": [
            structure_of(remark)
            for remark in dict.fromkeys(compass.remarks)
            if getattr(remark, "key", None) not in UNSAID
        ],
        "all": [{name: getattr(position, name) for name in DRAWN} for position in compass.positions],
        "colours": db.sql("select party, colour from parties order by all").fetchall(),
        "lineage": db.sql("select kind, predecessor, successor from party_lineage").to_arrow_table().to_pylist(),
    }
    page = TEMPLATES.get_template("chart.html").render(
        template_words(),
        chamber=masthead(db),
        label=compass.label,
        compass=shown,
        styles=[file.read_text(encoding="utf-8") for _, file in listing("styles")],
        scripts=[PLOTLY.read_text(encoding="utf-8"), *(file.read_text(encoding="utf-8") for _, file in scripts)],
    )
    write_output(path, page.encode(), lambda head: is_own_page(head) and b'<main class="single">' in head)
