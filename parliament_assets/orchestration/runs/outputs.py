"""What a run makes of the staged tables: the published warehouse, and from that the site and the export."""

import os
from pathlib import Path

from parliament_assets.export.tables import BULKY
from parliament_assets.settings import Settings
from parliament_assets.site.build import SITE_INPUTS
from parliament_assets.warehouse.folders import write_whole
from parliament_assets.warehouse.ledger import Ledger
from parliament_assets.warehouse.schema import Table
from parliament_assets.warehouse.tables import TABLES

# Declared like tables, the folders go stale like tables.
WAREHOUSE = Table(
    "warehouse", "The file that readers open, replaced whole once the checks pass.", (), (), tuple(TABLES)
)
SITE = Table(
    "site",
    "The static site: open its index.html.",
    (),
    (),
    inputs=SITE_INPUTS,
    settings=("site_address", "guide_list", "guide_file_content"),
    is_report=True,
)
EXPORT = Table(
    "export",
    "The tables as Parquet files.",
    (),
    (),
    inputs=tuple(name for name in TABLES if name not in BULKY),
    is_report=True,
)


def _following(*names: str) -> set[str]:
    """Those tables, and all that is built from them."""
    wider = {*names, *(table.name for table in TABLES.values() if not set(names).isdisjoint(table.inputs))}
    return wider if wider == set(names) else _following(*wider)


# The votes and the compass do not wait for these, since files or a hosted embedder can be out of reach for days.
FROM_TEXTS = _following("motion_texts")
LANDMARKS = {SITE: "index.html", EXPORT: "motions.parquet"}  # without which the folder counts as gone


def missing_folders(settings: Settings) -> list[Table]:
    return [folder for folder, name in LANDMARKS.items() if not (settings.data_dir / folder.name / name).is_file()]


def stale_folders(settings: Settings, ledger: Ledger) -> list[Table]:
    def is_current(folder: Table) -> bool:
        file = _recipe_file(settings, folder)
        return file.is_file() and file.read_bytes() == ledger.recipe(folder).encode()

    return [folder for folder in LANDMARKS if folder in missing_folders(settings) or not is_current(folder)]


def record_folder(settings: Settings, ledger: Ledger, folder: Table) -> None:
    """Beside the warehouse, which has been published by then."""
    if folder is SITE and settings.site_url:
        write_whole(settings.site_url_file, (settings.site_address or "").encode())
    if folder is SITE and settings.guide_ids:
        write_whole(settings.guide_ids_file, os.fsencode(settings.guide_list or ""))
    write_whole(_recipe_file(settings, folder), ledger.recipe(folder).encode())


def _recipe_file(settings: Settings, folder: Table) -> Path:
    return settings.cache_dir / f"{folder.name}.recipe"
