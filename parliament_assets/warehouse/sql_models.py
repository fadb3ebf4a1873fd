"""Reads the SQL models and checks in `dbt_like_sql`.

A file is one select under a comment that declares it:

    -- One row per window and party: what it holds, on as many lines as it takes.
    -- key: window_id, party
    -- quarterly
    -- column window_id
    -- column count_votes INTEGER: What the column holds.

A column without type and description is the shared one of that name. A `quarterly` model is partitioned, and gets
the quarters to build as the list `$windows`. Lineage comes from the tables that the select names.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from graphlib import TopologicalSorter
from importlib.resources import files
from itertools import takewhile
from typing import NamedTuple

from parliament_assets.warehouse import schema
from parliament_assets.warehouse.lineage import tables_named
from parliament_assets.warehouse.schema import Column, Table

SHARED_COLUMNS = {column.name: column for column in vars(schema).values() if isinstance(column, Column)}
DIRECTIVE = re.compile(r"(key:|column|on:|severity:) (.+)|(quarterly)")


class SqlFile(NamedTuple):
    name: str
    description: str
    directives: dict[str, list[str]]
    query: str


def read_folder(folder: str) -> Iterator[SqlFile]:
    for file in sorted(files("dbt_like_sql").joinpath(folder).iterdir(), key=lambda file: file.name):
        if not file.name.endswith(".sql"):
            continue
        lines = file.read_text(encoding="utf-8").splitlines()
        header = [line[2:].strip() for line in takewhile(lambda line: line.startswith("--"), lines)]
        directives: dict[str, list[str]] = {}
        for match in filter(None, map(DIRECTIVE.fullmatch, header)):
            directives.setdefault((match[1] or match[3]).rstrip(":"), []).append(match[2])
        description = " ".join(line for line in header if line and not DIRECTIVE.fullmatch(line))
        yield SqlFile(file.name.removesuffix(".sql"), description, directives, "\n".join(lines[len(header) :]).strip())


def load_models(declared: Sequence[Table]) -> list[Table]:
    """The models, each after its inputs. One that reads a report is a report."""
    models = {file.name: _model(file) for folder in ("staging", "marts") for file in read_folder(folder)}
    tables = {table.name: table for table in declared} | models
    inputs = {name: tables_named(model.query or "", set(tables) - {name}) for name, model in models.items()}
    ordered = [name for name in TopologicalSorter(inputs).static_order() if name in models]
    for name in ordered:
        is_report = any(tables[upstream].is_report for upstream in inputs[name])
        tables[name] = replace(models[name], inputs=inputs[name], is_report=is_report)
    return [tables[name] for name in ordered]


def _model(file: SqlFile) -> Table:
    [key] = file.directives["key"]
    columns = tuple(map(_column, file.directives["column"]))
    is_quarterly = "quarterly" in file.directives
    return Table(
        file.name, file.description, tuple(key.split(", ")), columns, is_quarterly=is_quarterly, query=file.query
    )


def _column(text: str) -> Column:
    if text in SHARED_COLUMNS:
        return SHARED_COLUMNS[text]
    declaration, description = text.split(": ", 1)
    name, kind = declaration.split(" ", 1)
    return Column(name, kind, description)
