"""Writes one compass as a single file, drawn by the same scripts as the site's."""

from pathlib import Path

from duckdb import DuckDBPyConnection

from parliament_assets.queries.compass import Compass
from parliament_assets.queries.phrases import structure_of
from parliament_assets.site.catalogue import all_entries
from parliament_assets.site.resources import PLOTLY, TEMPLATES, is_own_page, listing, masthead
from parliament_assets.warehouse.folders import write_output

DRAWN = ("party", "x", "y", "seats", "is_gone", "last_seats", "region_major", "region_minor", "region_angle")


def write_compass_chart(db: DuckDBPyConnection, compass: Compass, path: Path) -> None:
    scripts = listing("scripts/core", "scripts/charts", "scripts/single")
    shown = {
        "label": structure_of(compass.label),
        "basis": [str(compass.basis.first_day), str(compass.basis.last_day), compass.basis.count_contested],
        "remarks": list(map(structure_of, dict.fromkeys(compass.remarks))),
        "all": [{name: getattr(position, name) for name in DRAWN} for position in compass.positions],
        "colours": db.sql("select party, colour from parties order by all").fetchall(),
        "lineage": db.sql("select kind, predecessor, successor from party_lineage").to_arrow_table().to_pylist(),
    }
    page = TEMPLATES.get_template("chart.html").render(
        chamber=masthead(db),
        catalogues=all_entries(),
        label=compass.label,
        compass=shown,
        styles=[file.read_text(encoding="utf-8") for _, file in listing("styles")],
        scripts=[PLOTLY.read_text(encoding="utf-8"), *(file.read_text(encoding="utf-8") for _, file in scripts)],
    )
    write_output(path, page.encode(), lambda head: is_own_page(head) and b'<main class="single">' in head)
