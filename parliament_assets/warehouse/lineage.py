"""Which tables a select reads, according to DuckDB's parser."""

from collections.abc import Collection, Iterator
from functools import cache
from typing import Any

import duckdb
import orjson

SCHEMAS = ("", "main", "internal")


def tables_named(query: str, known: Collection[str]) -> tuple[str, ...]:
    # DuckDB's get_table_names binds the query, which fails on a join with `using` before the tables exist.
    [(serialized,)] = _parser().cursor().execute("select json_serialize_sql($1)", [query]).fetchall()
    tree = orjson.loads(serialized)
    if tree["error"]:
        raise ValueError(f"{tree['error_message']}, in: {query.strip()[:200]}")
    return tuple(sorted(set(_tables(tree, frozenset())).intersection(known)))


@cache
def _parser() -> duckdb.DuckDBPyConnection:
    return duckdb.connect(config={"threads": 1})


def _tables(node: Any, ctes: frozenset[str]) -> Iterator[str]:
    """A common table expression hides the table of its name from what follows it."""
    if isinstance(node, dict):
        if node.get("type") == "BASE_TABLE":
            schema, name = node["schema_name"].lower(), node["table_name"].lower()
            if schema in SCHEMAS and (schema or name not in ctes):
                yield name
        for cte in node.pop("cte_map", {}).get("map", ()):
            yield from _tables(cte["value"], ctes)
            ctes |= {cte["key"].lower()}
        node = node.values()
    for child in node:
        if isinstance(child, dict | list):
            yield from _tables(child, ctes)
