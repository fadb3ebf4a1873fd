"""What the site and the single chart are both made from: the files in the package, and the name of the chamber."""

import re
from collections.abc import Iterator
from importlib.resources import files
from importlib.resources.abc import Traversable

import jinja2
from duckdb import DuckDBPyConnection

from parliament_assets.warehouse.reading import is_fictional, read_info

PACKAGE = files("parliament_assets.site")
PLOTLY = files("plotly") / "package_data" / "plotly.min.js"
TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("parliament_assets.site"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def is_own_page(head: bytes) -> bool:
    """Whether a file starts as `base.html` does."""
    return re.match(rb'<!doctype html>\s+<html lang="\w+" data-chamber="[^"]*" data-fictional=', head) is not None


def listing(*folders: str) -> Iterator[tuple[str, Traversable]]:
    """The files of those folders of the package, each with its path in it."""
    for folder in folders:
        for file in sorted(PACKAGE.joinpath(*folder.split("/")).iterdir(), key=lambda file: file.name):
            if file.is_file() and not file.name.startswith("."):
                yield f"{folder}/{file.name}", file


def masthead(db: DuckDBPyConnection) -> dict[str, str | bool]:
    info = read_info(db)
    return {"name": info.get("chamber", "Tweede Kamer"), "is_fictional": is_fictional(info)}
