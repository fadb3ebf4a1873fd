"""Selects from the SQL models for any set of votes, so that each measure is defined once: in its model."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from duckdb import DuckDBPyConnection

from parliament_assets.compass.votes import Scope, unpacked
from parliament_assets.errors import ParliamentError
from parliament_assets.queries.limits import check_limit
from parliament_assets.queries.periods import Period, parse_period
from parliament_assets.warehouse.lineage import tables_named
from parliament_assets.warehouse.tables import TABLES


class Selected(NamedTuple):
    """What `selection.select` found."""

    label: str  # empty for all votes
    count_votes: int
    remarks: tuple[str, ...]  # what a reader should know before quoting the count
    scope: Scope  # has the SQL condition

    def __str__(self) -> str:
        votes = f"{self.count_votes:,} vote{'s' * (self.count_votes != 1)}"
        return f"{self.label} ({votes})" if self.label else f"all {votes}"

    def __repr__(self) -> str:
        return f"<Selected: {self}>"


def select_within(
    db: DuckDBPyConnection, votes: Selected | str | int | None, query: str, **params: Any
) -> list[tuple[Any, ...]]:
    """Run the query as if the warehouse held only those votes, or those of a period. None stands for all."""
    if params.get("limit") is not None:
        params["limit"] = check_limit(params["limit"])
    scope = scope_of(db, votes)
    if scope != Scope():
        stand_ins = _stand_ins(tables_named(query, set(TABLES)), scope.motion_ids is not None)
        tables = (f"{name} as {rows}" for name, rows in stand_ins.items())
        selected = f"select motion_id from main.motions where {scope.condition}"
        if scope.motion_ids is not None:
            selected = f"select {unpacked('$motion_ids')} as motion_id"
        query = f"with {', '.join([f'selected_votes as materialized ({selected})', *tables])} {query}"
        params |= {name: value for name, value in scope.parameters.items() if f"${name}" in query}
    return db.execute(query, params).fetchall()


def scope_of(db: DuckDBPyConnection, votes: Selected | str | int | None) -> Scope:
    if isinstance(votes, Selected):
        return votes.scope
    if votes is None:
        return Scope()
    require_votes(db, [period := parse_period(db, votes)])
    return Scope(period.first_day, period.last_day)


def require_votes(db: DuckDBPyConnection, periods: Sequence[Period]) -> None:
    """Without votes, an empty answer would pass for a finding."""
    query = "select bool_or(date between $1 and $2), min(date), max(date) from motions"
    found = [db.execute(query, [period.first_day, period.last_day]).fetchall()[0] for period in periods]
    if not any(has_votes for has_votes, _, _ in found):
        _, first, last = found[0]
        held = f"votes from {first} to {last}" if first else "none at all"
        labels = " or ".join(period.label for period in periods)
        raise ParliamentError(f"There are no votes in {labels}. The warehouse holds {held}.")


def _stand_ins(names: tuple[str, ...], is_listed: bool) -> dict[str, str]:
    """Tables of votes are filtered. Models that sum over votes are run again on those, after their inputs."""
    stand_ins = {}
    for name in names:
        table = TABLES[name]
        if "motion_id" in table.key:
            is_dated = any(column.name == "date" for column in table.columns)
            join = "semi join selected_votes using (motion_id)" if is_listed or not is_dated else ""
            days = "where date between $first_day and $last_day" if is_dated else ""
            stand_ins[name] = f"not materialized (select * from main.{name} {join} {days})"
        elif table.query:
            stand_ins |= _stand_ins(table.inputs, is_listed) | {name: f"({table.query})"}
    return stand_ins
