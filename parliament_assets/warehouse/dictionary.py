"""The data dictionary, from the table declarations. Run this module with a file name to write it there."""

import sys
from collections.abc import Iterable
from pathlib import Path

from parliament_assets.warehouse.schema import Table
from parliament_assets.warehouse.tables import TABLES

INTRODUCTION = """\
# Data dictionary

Every table of the warehouse, in schema `main`. This page is generated from the table declarations.
After changing one, run

    uv run python -m parliament_assets.warehouse.dictionary docs/data-dictionary.md

Besides these, `warehouse_info` holds names and values about the warehouse itself, such as `format_version`,
`chamber` and `is_fictional`. Schema `internal` is no part of the interface.
"""


def dictionary() -> str:
    contents = ", ".join(f"[{name}](#{name})" for name in sorted(TABLES))
    return f"{INTRODUCTION}\n{contents}\n\n{describe(TABLES.values())}"


def describe(tables: Iterable[Table]) -> str:
    """A Markdown section for each, in alphabetical order."""
    return "\n".join(_section(table) for table in sorted(tables, key=lambda table: table.name))


def _section(table: Table) -> str:
    notes = [f"Key: {', '.join(f'`{name}`' for name in table.key)}."]
    if table.inputs:
        notes.append(f"Built from {', '.join(f'`{name}`' for name in table.inputs)}.")
    if table.is_quarterly:
        notes.append("Partitioned by quarter.")
    if table.is_report:
        notes.append("Left out by `--tables-only`.")
    rows = [(f"`{name}`", f"`{kind}`", description.replace("|", r"\|")) for name, kind, description in table.columns]
    grid = [f"| {' | '.join(row)} |" for row in (("Column", "Type", "Description"), ("---",) * 3, *rows)]
    return "\n".join([f"## {table.name}", "", table.description, "", " ".join(notes), "", *grid, ""])


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(dictionary(), encoding="utf-8", newline="\n")
