"""The options that commands share, and the warehouse that they lead to."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from parliament_assets.cli.output import Format, note

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

    from parliament_assets.settings import Settings

__all__ = ["PERIOD_HELP", "DataDir", "Demo", "Format", "FormatOption", "open_warehouse"]

PERIOD_HELP = "2025-Q2, 2024, a cabinet, or a range such as 2024-07-02..2025-06-02."
DataDir = Annotated[
    Path | None, typer.Option("--data-dir", help="The data folder.", show_default="PARLIAMENT_DATA_DIR, else ./data")
]
Demo = Annotated[bool, typer.Option("--demo", help="Use the fictional chamber that `parliament demo` built.")]
FormatOption = Annotated[
    Format, typer.Option("--format", case_sensitive=False, help="csv-nl is for Excel in Dutch and for Datawrapper.")
]


@contextmanager
def open_warehouse(data_dir: Path | None, demo: bool) -> Iterator[tuple["DuckDBPyConnection", "Settings"]]:
    """A read-only connection, and the settings that the warehouse was built with."""
    from parliament_assets.settings import load_settings
    from parliament_assets.warehouse.reading import is_fictional, read_info, read_warehouse

    settings = load_settings(data_dir=data_dir)
    if demo:
        settings = settings.for_demo()
    with read_warehouse(settings.warehouse) as db:
        info = read_info(db)
        if is_fictional(info):
            note(f"Fictional data: {info.get('chamber', 'this chamber')} does not exist, nor do its parties or votes.")
        yield db, settings.remembering(info)
