"""Says what an export holds: in a README for people, and in JSON for programs."""

import logging
import re
from pathlib import Path
from typing import Any

import orjson
from duckdb import DuckDBPyConnection

from parliament_assets.cells import as_text
from parliament_assets.export.provenance import Provenance, read_provenance
from parliament_assets.queries.within import Selected
from parliament_assets.warehouse.dictionary import describe
from parliament_assets.warehouse.folders import read_head
from parliament_assets.warehouse.output_folder import OutputFolder
from parliament_assets.warehouse.tables import TABLES

log = logging.getLogger(__name__)
README, SUMMARY = "README.md", "parliament-export.json"
CHECKSUMS = "SHA256SUMS"
DESCRIPTIONS = (README, SUMMARY, CHECKSUMS)
DATA_FILE = re.compile(r"(?P<table>\w+)(\.part\d+)?\.(csv|parquet)")


def describe_export(
    db: DuckDBPyConnection, output: OutputFolder, format: str, selected: Selected, written: list[str], kept: list[str]
) -> None:
    """`kept` are the files of the other format, which an earlier export wrote."""
    origin = read_provenance(db, selected)
    this, other = ("Parquet", "CSV") if format == "parquet" else ("CSV", "Parquet")
    made_from, paragraphs = {this: origin.votes}, [f"# Votes: {origin.chamber}"]
    citations = {this: origin.citation}
    if origin.is_fictional:
        paragraphs.append("**Fictional data: this chamber, its parties and its votes do not exist.**")
    paragraphs += [f"Made from {origin.votes}.", *map(_plain, selected.remarks), _facts(origin)]
    paragraphs.append(f"Cite as: {_plain(origin.citation)}")
    if kept:
        made_from[other] = str(_summary(output.path, "made_from", dict).get(other, "an earlier warehouse"))
        remark = f"The tables in {other} are of an earlier export, made from {made_from[other]}."
        paragraphs.append(f"{remark} They may differ from those in {this}, and from the matrices.")
        if citation := _summary(output.path, "citations", dict).get(other):
            citations[other] = str(citation)
            paragraphs.append(f"Cite those as: {_plain(citations[other])}")
        if made_from[other] != origin.votes:
            log.warning("%s They stay in %s as they are.", remark, output.path)
    names = {file.partition(".")[0] for file in (*written, *kept)}
    paragraphs.append(describe(table for name, table in TABLES.items() if name in names))
    output.write(README, "\n\n".join(paragraphs).encode())
    checksums = {file: output.checksum(file) for file in sorted([*written, *kept])}
    output.write(CHECKSUMS, "".join(f"{checksum}  {file}\n" for file, checksum in checksums.items()).encode())
    summary = origin._asdict() | {
        "format": format,
        "remarks": selected.remarks,
        "made_from": made_from,
        "citation": origin.citation,
        "citations": citations,
        "files": sorted([*DESCRIPTIONS, *checksums]),
        "sha256": checksums,
    }
    output.write(SUMMARY, orjson.dumps(summary, option=orjson.OPT_INDENT_2 | orjson.OPT_SORT_KEYS))


def _facts(origin: Provenance) -> str:
    built = f"; the tables were built by {origin.built_with}" * (origin.built_with not in (None, origin.version))
    facts = {
        "Version": f"Parliament Assets {origin.version}{built}",
        "Source": origin.source,
        "Source read at": origin.source_read_at,
        "Range": origin.last_day and f"{origin.first_day} to {origin.last_day}",
        "Selection": origin.selection or "all votes",
        "Settings": ", ".join(f"{name}={value}" for name, value in origin.settings.items()),
    }
    lines = [f"- {name}: {_plain(fact)}" for name, fact in facts.items() if fact]
    return "\n".join([*lines, f"- Checksums: SHA-256, in `{CHECKSUMS}`. Check them with `sha256sum -c {CHECKSUMS}`."])


def _plain(text: str) -> str:
    """A selection quotes what was typed and what the source says, which must not turn into markup."""
    return re.sub(r"[<\\*]|(?<=\])\(", r"\\\g<0>", " ".join(as_text(text).split()))


def selection_in(folder: Path) -> str:
    """That of the export in the folder; empty for all votes."""
    return str(_summary(folder, "selection", str))


def citation_in(folder: Path) -> str:
    return str(_summary(folder, "citation", str))


def listed_files(folder: Path) -> list[str]:
    """Those that an export's summary names, as far as an export could have written them."""
    names = map(str, _summary(folder, "files", list))
    return [name for name in names if name in DESCRIPTIONS or DATA_FILE.fullmatch(name)]


def _summary(folder: Path, field: str, kind: type) -> Any:
    """Empty if the summary is missing or damaged."""
    try:
        return kind(orjson.loads(read_head(folder / SUMMARY))[field])
    except (ValueError, KeyError, TypeError):
        return kind()
