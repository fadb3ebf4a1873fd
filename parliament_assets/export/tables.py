"""Writes tables to a folder as Parquet or CSV, with the vote matrices and a description."""

import json
import logging
import shutil
from collections.abc import Collection, Iterator, Sequence
from difflib import get_close_matches
from itertools import islice
from math import ceil
from pathlib import Path
from typing import Literal, NamedTuple, get_args

import duckdb
from duckdb import DuckDBPyConnection

from parliament_assets.cells import write_csv
from parliament_assets.errors import ParliamentError
from parliament_assets.export.vote_matrix import CHOICES, write_matrix
from parliament_assets.progress import track
from parliament_assets.warehouse.dictionary import describe
from parliament_assets.warehouse.folders import replacing
from parliament_assets.warehouse.reading import is_fictional, read_info
from parliament_assets.warehouse.streaming import fetch_rows
from parliament_assets.warehouse.tables import TABLES

log = logging.getLogger(__name__)
ExportFormat = Literal["parquet", "csv", "csv-nl"]
MANIFEST = "parliament-export.json"  # lists the files that are ours to replace
SHEET_ROWS = 1_048_575  # what Excel holds under a header
CELL_CHARACTERS = 32_767
EVERYTHING = (*TABLES, *CHOICES)
# Left out unless asked for. All but a hundredth of mp_votes only repeats party_votes for each member.
BULKY = ("mp_votes", *(name for name, table in TABLES.items() if any(c.name == "vector" for c in table.columns)))


class ExportedFile(NamedTuple):
    file: str
    count_rows: int


def export(
    db: DuckDBPyConnection, folder: str | Path, format: ExportFormat = "parquet", tables: Sequence[str] = ()
) -> list[ExportedFile]:
    """Replace the earlier export in the folder. Without `tables`: the matrices and all tables that are not bulky."""
    if format not in get_args(ExportFormat):
        raise ParliamentError(f"{format!r} is not a format. Choose from {', '.join(get_args(ExportFormat))}.")
    names = list(dict.fromkeys(map(known_name, tables))) or [name for name in EVERYTHING if name not in BULKY]
    folder = Path(folder).expanduser().resolve()
    if Path.cwd().is_relative_to(folder):
        raise ParliamentError(f"An export replaces its folder, so it cannot be {folder}, which you are in.")
    try:
        with replacing(folder) as fresh:
            kept = _users_files(folder)
            files = [file for name in track(names, "Exporting", len(names)) for file in _write(db, name, fresh, format)]
            _describe(db, fresh, names)
            for path in kept:
                _carry_over(path, fresh / path.name)
    except (OSError, duckdb.IOException) as error:
        raise ParliamentError(f"The export to {folder} failed, and the folder is as it was: {error}") from None
    return files


def known_name(name: str, known: Collection[str] = EVERYTHING) -> str:
    if name not in known:
        hint = "".join(f" Did you mean {close}?" for close in get_close_matches(name, known, n=1))
        raise ParliamentError(f"There is no table {name!r}.{hint} The tables are {', '.join(sorted(known))}.")
    return name


def _users_files(folder: Path) -> list[Path]:
    """What has been added to an earlier export. Any other folder with files in it is not ours to replace."""
    if not folder.exists() or not any(folder.iterdir()):
        return []
    try:
        ours = set(json.loads((folder / MANIFEST).read_bytes())["files"])
    except (FileNotFoundError, ValueError, KeyError):
        raise ParliamentError(f"{folder} holds files that are no export. Name a new or empty folder.") from None
    return [path for path in folder.iterdir() if path.name not in ours]


def _carry_over(path: Path, target: Path) -> None:
    if target.exists():
        raise ParliamentError(f"The export would overwrite {path}, which it did not write. Move that file first.")
    if path.is_dir() and not path.is_symlink():
        shutil.copytree(path, target, symlinks=True)
    else:
        shutil.copy2(path, target, follow_symlinks=False)


def _write(db: DuckDBPyConnection, name: str, folder: Path, format: ExportFormat) -> Iterator[ExportedFile]:
    if name in CHOICES:
        yield ExportedFile(f"{name}.csv", write_matrix(db, name, folder / f"{name}.csv"))
        return
    [(count,)] = db.sql(f"select count(*) from {name}").fetchall()
    if format == "parquet":
        db.sql(f"from {name}").write_parquet(str(folder / f"{name}.parquet"), compression="zstd")
        yield ExportedFile(f"{name}.parquet", count)
        return
    columns = [column.name for column in TABLES[name].columns]
    rows = fetch_rows(db.execute(f"select {', '.join(_fitted_to_cells(db, name))} from {name}"))
    for part in range(max(1, ceil(count / SHEET_ROWS))):
        path = folder / (f"{name}.part{part + 1}.csv" if part else f"{name}.csv")
        with path.open("w", encoding="utf-8-sig", newline="") as file:
            write_csv(file, columns, islice(rows, SHEET_ROWS), is_dutch=format == "csv-nl")
        yield ExportedFile(path.name, min(SHEET_ROWS, count - part * SHEET_ROWS))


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


def _describe(db: DuckDBPyConnection, folder: Path, names: list[str]) -> None:
    info = read_info(db)
    chamber, is_made_up = info.get("chamber", "the chamber"), is_fictional(info)
    warning = "**Fictional data: this chamber, its parties and its votes do not exist.**\n\n" if is_made_up else ""
    tables = describe(TABLES[name] for name in names if name in TABLES)
    (folder / "README.md").write_text(f"# Votes: {chamber}\n\n{warning}{tables}", encoding="utf-8")
    files = sorted([MANIFEST, *(path.name for path in folder.iterdir())])
    manifest = {"chamber": chamber, "is_fictional": is_made_up, "files": files}
    (folder / MANIFEST).write_text(json.dumps(manifest, indent=2), encoding="utf-8")
