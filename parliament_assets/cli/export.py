"""Commands that hand the warehouse's own rows to the user: `sql` and `export`."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from parliament_assets.cells import with_json_read
from parliament_assets.cli.options import DataDir, Demo, Format, FormatOption, open_warehouse
from parliament_assets.cli.output import note, print_rows
from parliament_assets.cli.selection import note_selection, with_selection
from parliament_assets.errors import ParliamentError

if TYPE_CHECKING:
    from parliament_assets.queries.selection import Selection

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
        columns = result.description
        nested = [at for at, (_, kind, *_) in enumerate(columns) if format == Format.csv_nl and str(kind) == "JSON"]
        print_rows([column[0] for column in columns], with_json_read(fetch_rows(result), nested), format)


class FileFormat(StrEnum):
    parquet = "parquet"
    csv = "csv"
    csv_nl = "csv-nl"


@commands.command()
@with_selection
def export(
    out: Annotated[
        Path | None,
        typer.Option(
            help="The folder. Other files in it stay as they are.",
            show_default="export or export-selection in the data folder",
        ),
    ] = None,
    format: Annotated[
        FileFormat, typer.Option(case_sensitive=False, help="csv-nl has the ; and decimal comma of Excel in Dutch.")
    ] = FileFormat.parquet,
    table: Annotated[
        list[str] | None,
        typer.Option(help="A table, party_matrix or member_matrix; repeat it.", show_default="all but the bulky"),
    ] = None,
    everything: Annotated[bool, typer.Option("--all", help="Also mp_votes, and the vectors and words.")] = False,
    *,
    selection: "Selection",
    data_dir: DataDir = None,
    demo: Demo = False,
) -> None:
    """Write the tables as Parquet or CSV, and the vote matrices for R."""
    from parliament_assets.export.description import citation_in
    from parliament_assets.export.tables import BULKY, ExportedFile, export, tables_for
    from parliament_assets.queries.selection import select
    from parliament_assets.warehouse.folders import user_path

    with open_warehouse(data_dir, demo) as (db, settings):
        selected, whole = select(db, **selection), settings.export_dir
        folder = user_path(out) if out else whole.with_name("export-selection") if selection else whole
        if selection and folder.resolve() == whole.resolve():
            raise ParliamentError(f"Each build writes all votes to {whole}. Give a selection another folder.")
        files = export(db, folder, format.value, tables_for(selected) if everything else table or (), within=selected)
    print_rows(ExportedFile._fields, files, Format.table, f"In {folder}")
    note_selection(selected)
    if not (everything or table):
        left_out = [name for name in tables_for(selected) if name in BULKY]
        note(f"Left out for their size: {', '.join(left_out)}. Add --all, or name one with --table.")
    note(f"Cite as: {citation_in(folder)}")
