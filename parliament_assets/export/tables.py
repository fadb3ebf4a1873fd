"""Writes tables to a folder as Parquet or CSV, with the vote matrices and a description."""

import logging
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from itertools import islice
from math import ceil
from pathlib import Path
from typing import Any, Literal, NamedTuple, Unpack, get_args

import orjson
from duckdb import DuckDBPyConnection

from parliament_assets.cells import as_flat, write_csv
from parliament_assets.errors import ParliamentError
from parliament_assets.export.description import DATA_FILE, describe_export, listed_files, selection_in
from parliament_assets.export.vote_matrix import CHOICES, write_matrix
from parliament_assets.progress import track
from parliament_assets.queries.selection import Selection, select
from parliament_assets.queries.within import Selected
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
REFERRED_TO = ("parties", "party_lineage", "cabinet_parties", "elections", "mp_metadata", "topics")


class ExportedFile(NamedTuple):
    file: str
    count_rows: int


def export(
    db: DuckDBPyConnection,
    folder: str | Path,
    format: ExportFormat = "parquet",
    tables: Sequence[str] = (),
    **selection: Unpack[Selection],
) -> list[ExportedFile]:
    """Add the tables to the export in the folder. Without `tables`: the matrices and all tables that are not bulky.

    What the folder has in this format is written again too, so that its tables fit together. The rest stays as it is.
    A selection narrows the tables of votes, and leaves out those that are computed over all votes.
    """
    if format not in get_args(ExportFormat):
        raise ParliamentError(f"{format!r} is not a format. Choose from {', '.join(get_args(ExportFormat))}.")
    selected = select(db, **selection)
    if selected.label and not selected.count_votes:
        raise ParliamentError(f"There is nothing to export: {selected}.")
    asked = list(dict.fromkeys(map(known_name, tables))) or [name for name in tables_for(selected) if name not in BULKY]
    if unbuilt := [name for name in asked if name in TABLES and not is_built(db, name)]:
        log.warning("Empty, since no run has built them yet: %s. Run `parliament refresh`.", ", ".join(unbuilt))
    suffix = ".parquet" if format == "parquet" else ".csv"
    with updating(folder, "export", listed_files) as output, _exported_votes(db, selected):
        earlier = {file: match["table"] for file in output.own_files() if (match := DATA_FILE.fullmatch(file))}
        if earlier and (held := selection_in(output.path)) != selected.label:
            raise ParliamentError(
                f"{output.path} holds an export of another selection: {held or 'all votes'}. "
                "Choose another folder, or empty that one."
            )
        kept = [file for file, name in earlier.items() if not file.endswith(suffix) and name not in CHOICES]
        again = [name for file, name in earlier.items() if file not in kept and name in EVERYTHING]
        names = list(dict.fromkeys([*asked, *again]))
        if whole := [name for name in names if name not in tables_for(selected)]:
            remark = f"Computed over all votes, whatever the selection: {', '.join(whole)}."
            selected = selected._replace(remarks=(*selected.remarks, remark))
            log.warning("%s", remark)
        written = {
            name: list(_write(db, name, _rows_of(name, selected), output, format))
            for name in track(names, "Exporting", len(names))
        }
        output.keep(kept)
        describe_export(db, output, format, selected, [file for files in written.values() for file, _ in files], kept)
    return [file for name in asked for file in written[name]]


def tables_for(selected: Selected) -> list[str]:
    """All, or for a selection those with rows by vote and those that their ids refer to."""
    return [name for name in EVERYTHING if not selected.label or _is_by_vote(name) or name in REFERRED_TO]


def _is_by_vote(name: str) -> bool:
    return name in CHOICES or "motion_id" in TABLES[name].key


@contextmanager
def _exported_votes(db: DuckDBPyConnection, selected: Selected) -> Iterator[None]:
    query = f"select motion_id from motions where {selected.scope.condition}"
    db.register("exported_votes", db.sql(query, params=selected.scope.parameters).to_arrow_table())
    try:
        yield
    finally:
        db.unregister("exported_votes")


def _rows_of(name: str, selected: Selected) -> str:
    """What to select from."""
    rows = f"({CHOICES[name]})" if name in CHOICES else name
    return f"(from {rows} semi join exported_votes using (motion_id))" if selected.label and _is_by_vote(name) else rows


def known_name(name: str, known: Collection[str] = EVERYTHING) -> str:
    if name not in known:
        hint = "".join(f" Did you mean {close}?" for close in get_close_matches(name, known, n=1))
        raise ParliamentError(f"There is no table {name!r}.{hint} The tables are {', '.join(sorted(known))}.")
    return name


def _write(
    db: DuckDBPyConnection, name: str, source: str, output: OutputFolder, format: ExportFormat
) -> Iterator[ExportedFile]:
    if name in CHOICES:
        yield ExportedFile(f"{name}.csv", write_matrix(db, source, output.stage(f"{name}.csv")))
        return
    [(count,)] = db.sql(f"select count(*) from {source}").fetchall()
    if source != name:  # a join keeps no order, and the same rows should have the same checksum
        source = f"(from {source} order by {', '.join(TABLES[name].key)})"
    if format == "parquet":
        db.sql(f"from {source}").write_parquet(str(output.stage(f"{name}.parquet")), compression="zstd")
        yield ExportedFile(f"{name}.parquet", count)
        return
    rows = _fitted_to_cells(db, name, source, is_flat=format == "csv-nl")
    columns = [column.name for column in TABLES[name].columns]
    for part in range(max(1, ceil(count / SHEET_ROWS))):
        file_name = f"{name}.part{part + 1}.csv" if part else f"{name}.csv"
        with output.stage(file_name).open("w", encoding="utf-8-sig", newline="") as file:
            write_csv(file, columns, islice(rows, SHEET_ROWS), is_dutch=format == "csv-nl")
        yield ExportedFile(file_name, min(SHEET_ROWS, count - part * SHEET_ROWS))
    next(rows, None)  # so that it reports what it has cut


def _fitted_to_cells(db: DuckDBPyConnection, name: str, source: str, is_flat: bool) -> Iterator[Sequence[Any]]:
    """Nested values as text. A cell that is too long for Excel would spill into the rows below it."""
    columns = TABLES[name].columns
    nested = {at for at, (_, kind, _) in enumerate(columns) if kind == "JSON" or kind.endswith("[]")}
    values = [f'to_json("{one.name}")::varchar' if at in nested else f'"{one.name}"' for at, one in enumerate(columns)]
    plain = [at for at, column in enumerate(columns) if column.type == "VARCHAR"]
    longest = ", ".join(["0", *(f"coalesce(max(length({values[at]})), 0)" for at in plain)])
    [(_, *lengths)] = db.sql(f"select {longest} from {source} limit 1" if plain else "select 0").fetchall()
    watched = nested | {at for at, length in zip(plain, lengths, strict=True) if length >= CELL_CHARACTERS}
    rows = fetch_rows(db.execute(f"select {', '.join(values)} from {source}"))
    if not watched:
        yield from rows
        return
    cut: Counter[str] = Counter()
    for row in map(list, rows):
        for at in watched:
            if row[at] and is_flat and at in nested:
                row[at] = as_flat(orjson.loads(row[at]))
            if row[at] and len(row[at]) >= CELL_CHARACTERS:
                row[at] = row[at][: CELL_CHARACTERS - 1]
                cut[columns[at].name] += 1
        yield row
    for column, count in cut.items():
        log.warning("%s.%s: %d values are cut to fit a cell. Parquet keeps them whole.", name, column, count)
