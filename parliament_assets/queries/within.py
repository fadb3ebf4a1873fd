"""Selects from the SQL models for any period, so that each measure is defined once: in its model."""

from typing import Any

from duckdb import DuckDBPyConnection

from parliament_assets.errors import ParliamentError
from parliament_assets.queries.limits import check_limit
from parliament_assets.queries.periods import Period, parse_period
from parliament_assets.warehouse.lineage import tables_named
from parliament_assets.warehouse.tables import TABLES


def select_within(db: DuckDBPyConnection, window: str | int | None, query: str, **params: Any) -> list[tuple[Any, ...]]:
    """Run the query as if the warehouse held only the votes of that period. None stands for all that is built."""
    if params.get("limit") is not None:
        params["limit"] = check_limit(params["limit"])
    if window is not None:
        period = _period_with_votes(db, window)
        stand_ins = _stand_ins(tables_named(query, set(TABLES)))
        query = f"with {', '.join(f'{name} as not materialized ({rows})' for name, rows in stand_ins.items())} {query}"
        params |= {"first_day": period.first_day, "last_day": period.last_day}
    return db.execute(query, params).fetchall()


def _period_with_votes(db: DuckDBPyConnection, window: str | int) -> Period:
    """Without votes, an empty answer would pass for a finding."""
    period = parse_period(db, window)
    query = "select bool_or(date between $1 and $2), min(date), max(date) from motions"
    [(has_votes, first, last)] = db.execute(query, [period.first_day, period.last_day]).fetchall()
    if not has_votes:
        held = f"votes from {first} to {last}" if first else "none at all"
        raise ParliamentError(f"There are no votes in {period.label}. The warehouse holds {held}.")
    return period


def _stand_ins(names: tuple[str, ...]) -> dict[str, str]:
    """Tables of votes are filtered. Models that sum over votes are run again on those, after their inputs."""
    stand_ins = {}
    for name in names:
        table = TABLES[name]
        if "motion_id" in table.key:
            is_dated = any(column.name == "date" for column in table.columns)
            dates = "" if is_dated else "inner join (select motion_id, date from main.motions) using (motion_id)"
            stand_ins[name] = f"select {name}.* from main.{name} {dates} where date between $first_day and $last_day"
        elif table.query:
            stand_ins |= _stand_ins(table.inputs) | {name: table.query}
    return stand_ins
