"""Commands that hand the warehouse's own rows to the user: `sql` and `export`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from parliament_assets.cli.options import DataDir, Demo, Format, FormatOption, open_warehouse
from parliament_assets.cli.output import note, print_rows

commands = typer.Typer()


@commands.command()
def sql(
    query: Annotated[str, typer.Argument(help="One select, describe, summarize or show, in DuckDB's SQL.")],
    format: FormatOption = Format.table,
    data_dir: DataDir = None,
    demo: Demo = False,
) -> None:
    """Query the warehouse, read-only."""
    from parliament_assets.queries.sql import only_reading
    from parliament_assets.warehouse.streaming import fetch_rows

    with open_warehouse(data_dir, demo) as (db, _), only_reading(db, query):
        result = db.execute(query)
        print_rows([column[0] for column in result.description], fetch_rows(result), format)


class FileFormat(StrEnum):
    parquet = "parquet"
    csv = "csv"
    csv_nl = "csv-nl"


@commands.command()
def export(
    out: Annotated[
        Path | None,
        typer.Option(help="The folder. Other files in it stay as they are.", show_default="export in the data folder"),
    ] = None,
    format: Annotated[
        FileFormat, typer.Option(case_sensitive=False, help="csv-nl has the ; and decimal comma of Excel in Dutch.")
    ] = FileFormat.parquet,
    table: Annotated[
        list[str] | None,
        typer.Option(help="A table, party_matrix or member_matrix; repeat it.", show_default="all but the bulky"),
    ] = None,
    everything: Annotated[bool, typer.Option("--all", help="Also mp_votes and the tables of vectors.")] = False,
    data_dir: DataDir = None,
    demo: Demo = False,
) -> None:
    """Write the tables as Parquet or CSV, and the vote matrices for R."""
    from parliament_assets.export.tables import BULKY, EVERYTHING, ExportedFile, export

    with open_warehouse(data_dir, demo) as (db, settings):
        folder = out or settings.export_dir
        files = export(db, folder, format.value, EVERYTHING if everything else table or ())
    print_rows(ExportedFile._fields, files, Format.table, f"In {folder}")
    if not (everything or table):
        note(f"Left out for their size: {', '.join(BULKY)}. Add --all, or name one with --table.")
