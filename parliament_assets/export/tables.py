"""Writes tables to a folder as Parquet or CSV, with the vote matrices and a description."""

import logging
from collections.abc import Collection, Iterator, Sequence
from difflib import get_close_matches
from itertools import islice
from math import ceil
from pathlib import Path
from typing import Literal, NamedTuple, get_args

from duckdb import DuckDBPyConnection

from parliament_assets.cells import write_csv
from parliament_assets.errors import ParliamentError
from parliament_assets.export.description import DATA_FILE, describe_export, listed_files
from parliament_assets.export.vote_matrix import CHOICES, write_matrix
from parliament_assets.progress import track
from parliament_assets.warehouse.output_folder import OutputFolder, updating
from parliament_assets.warehouse.reading import is_built
from parliament_assets.warehouse.streaming import fetch_rows
from parliament_assets.warehouse.tables import TABLES

log = logging.getLogger(__name__)
ExportFormat = Literal["parquet", "csv", "csv-nl"]
SHEET_ROWS = 1_048_575  # what Excel holds under a header
CELL_CHARACTERS = 32_767
EVERYTHING = (*TABLES, *CHOICES)
# Left out unless asked for. All but a hundredth of mp_votes only repeats party_votes for each member.
BULKY = (
    "mp_votes",
    "text_neighbours",
    "motion_words",
    "window_words",
    *(name for name, table in TABLES.items() if any(c.name == "vector" for c in table.columns)),
)


class ExportedFile(NamedTuple):
    file: str
    count_rows: int


def export(
    db: DuckDBPyConnection, folder: str | Path, format: ExportFormat = "parquet", tables: Sequence[str] = ()
) -> list[ExportedFile]:
    """Add the tables to the export in the folder. Without `tables`: the matrices and all tables that are not bulky.

    What the folder has in this format is written again too, so that its tables fit together. The rest stays as it is.
    """
    if format not in get_args(ExportFormat):
        raise ParliamentError(f"{format!r} is not a format. Choose from {', '.join(get_args(ExportFormat))}.")
    asked = list(dict.fromkeys(map(known_name, tables))) or [name for name in EVERYTHING if name not in BULKY]
    if unbuilt := [name for name in asked if name in TABLES and not is_built(db, name)]:
        log.warning("Empty, since no run has built them yet: %s. Run `parliament refresh`.", ", ".join(unbuilt))
    suffix = ".parquet" if format == "parquet" else ".csv"
    with updating(folder, "export", listed_files) as output:
        earlier = {file: match["table"] for file in output.own_files() if (match := DATA_FILE.fullmatch(file))}
        kept = [file for file, name in earlier.items() if not file.endswith(suffix) and name not in CHOICES]
        again = [name for file, name in earlier.items() if file not in kept and name in EVERYTHING]
        names = list(dict.fromkeys([*asked, *again]))
        written = {name: list(_write(db, name, output, format)) for name in track(names, "Exporting", len(names))}
        output.keep(kept)
        describe_export(db, output, format, [file for files in written.values() for file, _ in files], kept)
    return [file for name in asked for file in written[name]]


def known_name(name: str, known: Collection[str] = EVERYTHING) -> str:
    if name not in known:
        hint = "".join(f" Did you mean {close}?" for close in get_close_matches(name, known, n=1))
        raise ParliamentError(f"There is no table {name!r}.{hint} The tables are {', '.join(sorted(known))}.")
    return name


def _write(db: DuckDBPyConnection, name: str, output: OutputFolder, format: ExportFormat) -> Iterator[ExportedFile]:
    if name in CHOICES:
        yield ExportedFile(f"{name}.csv", write_matrix(db, name, output.stage(f"{name}.csv")))
        return
    [(count,)] = db.sql(f"select count(*) from {name}").fetchall()
    if format == "parquet":
        db.sql(f"from {name}").write_parquet(str(output.stage(f"{name}.parquet")), compression="zstd")
        yield ExportedFile(f"{name}.parquet", count)
        return
    columns = [column.name for column in TABLES[name].columns]
    rows = fetch_rows(db.execute(f"select {', '.join(_fitted_to_cells(db, name))} from {name}"))
    for part in range(max(1, ceil(count / SHEET_ROWS))):
        file_name = f"{name}.part{part + 1}.csv" if part else f"{name}.csv"
        with output.stage(file_name).open("w", encoding="utf-8-sig", newline="") as file:
            write_csv(file, columns, islice(rows, SHEET_ROWS), is_dutch=format == "csv-nl")
        yield ExportedFile(file_name, min(SHEET_ROWS, count - part * SHEET_ROWS))


def _fitted_to_cells(db: DuckDBPyConnection, name: str) -> Iterator[str]:
    """A cell that is too long for Excel spills into the rows below it."""
    for column, kind, _ in TABLES[name].columns:
        text = f'to_json("{column}")::varchar' if kind.endswith("[]") else f'"{column}"'
        if kind in ("VARCHAR", "JSON") or kind.endswith("[]"):
            [(count,)] = db.sql(f"select count(*) from {name} where length({text}) >= {CELL_CHARACTERS}").fetchall()
            if count:
                log.warning("%s.%s: %d values are cut to fit a cell. Parquet keeps them whole.", name, column, count)
                text = f"left({text}, {CELL_CHARACTERS - 1})"
        yield text
