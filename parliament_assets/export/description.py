"""Says what an export holds: in a README for people, and in JSON for programs."""

import logging
import re
from pathlib import Path
from typing import Any

import orjson
from duckdb import DuckDBPyConnection

from parliament_assets.warehouse.dictionary import describe
from parliament_assets.warehouse.folders import read_head
from parliament_assets.warehouse.output_folder import OutputFolder
from parliament_assets.warehouse.reading import is_fictional, read_info
from parliament_assets.warehouse.tables import TABLES

log = logging.getLogger(__name__)
README, SUMMARY = "README.md", "parliament-export.json"
DATA_FILE = re.compile(r"(?P<table>\w+)(\.part\d+)?\.(csv|parquet)")


def describe_export(
    db: DuckDBPyConnection, output: OutputFolder, format: str, written: list[str], kept: list[str]
) -> None:
    """`kept` are the files of the other format, which an earlier export wrote."""
    info = read_info(db)
    chamber, is_made_up = info.get("chamber", "chamber"), is_fictional(info)
    [(count, last_day)] = db.sql("select count(*), max(date) from motions").fetchall()
    votes = f"{count:,} {'fictional ' * is_made_up}vote{'s' * (count != 1)} in the {chamber}" + (
        f" up to {last_day}" if last_day else ""
    )
    this, other = ("Parquet", "CSV") if format == "parquet" else ("CSV", "Parquet")
    made_from, paragraphs = {this: votes}, [f"# Votes: {chamber}"]
    if is_made_up:
        paragraphs.append("**Fictional data: this chamber, its parties and its votes do not exist.**")
    paragraphs.append(f"Made from {votes}.")
    if kept:
        made_from[other] = str(_summary(output.path, "made_from", dict).get(other, "an earlier warehouse"))
        remark = f"The tables in {other} are of an earlier export, made from {made_from[other]}."
        paragraphs.append(f"{remark} They may differ from those in {this}, and from the matrices.")
        if made_from[other] != votes:
            log.warning("%s They stay in %s as they are.", remark, output.path)
    names = {file.partition(".")[0] for file in (*written, *kept)}
    paragraphs.append(describe(table for name, table in TABLES.items() if name in names))
    output.write(README, "\n\n".join(paragraphs).encode())
    files = sorted([README, SUMMARY, *written, *kept])
    summary = {"chamber": chamber, "is_fictional": is_made_up, "made_from": made_from, "files": files}
    output.write(SUMMARY, orjson.dumps(summary, option=orjson.OPT_INDENT_2 | orjson.OPT_SORT_KEYS))


def listed_files(folder: Path) -> list[str]:
    """Those that an export's summary names, as far as an export could have written them."""
    names = map(str, _summary(folder, "files", list))
    return [name for name in names if name in (README, SUMMARY) or DATA_FILE.fullmatch(name)]


def _summary(folder: Path, field: str, kind: type) -> Any:
    """Empty if the summary is missing or damaged."""
    try:
        return kind(orjson.loads(read_head(folder / SUMMARY))[field])
    except (ValueError, KeyError, TypeError):
        return kind()
