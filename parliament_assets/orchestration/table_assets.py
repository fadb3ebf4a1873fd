"""Makes an asset of a function that builds tables. Lineage, partitions and schemas come from their declarations."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import dagster as dg

from parliament_assets import __version__
from parliament_assets.orchestration.io_manager import Replacement
from parliament_assets.orchestration.metadata import add_metadata, definition_metadata
from parliament_assets.orchestration.partitions import QUARTERS, quarter_of_key
from parliament_assets.orchestration.resources import RUN, guarded
from parliament_assets.orchestration.runs.run import Run
from parliament_assets.quarters import Quarter
from parliament_assets.warehouse.schema import Table
from parliament_assets.warehouse.tables import TABLES
from parliament_assets.warehouse.writing import Rows

REPORT_TAG = "report"
THE_ONE_BEFORE = dg.TimeWindowPartitionMapping(start_offset=-1, end_offset=-1)


class Built(NamedTuple):
    """For a body that had to build other quarters than it was given."""

    rows: Mapping[str, Rows]
    quarters: Sequence[Quarter]


# Gets the quarters that are due, none for tables without quarters. A table that it leaves out keeps its rows.
Body = Callable[[Run, list[Quarter]], Mapping[str, Rows] | Built]


def table_asset(
    *tables: Table, group: str, name: str | None = None, is_optional: bool = False
) -> Callable[[Body], dg.AssetsDefinition]:
    """The tables are built together and stored in this order. If an optional one fails, the rest of the run is kept."""

    def decorate(body: Body) -> dg.AssetsDefinition:
        @dg.multi_asset(
            name=name or body.__name__,
            specs=[asset_spec(table, group, tables) for table in tables],
            backfill_policy=dg.BackfillPolicy.single_run(),
            required_resource_keys={RUN},
        )
        def asset(context: dg.AssetExecutionContext) -> Iterator[dg.Output[Replacement]]:
            yield from materialize(context, tables, body, is_optional)

        return asset

    return decorate


def materialize(
    context: dg.AssetExecutionContext, tables: Sequence[Table], body: Body, is_optional: bool = False
) -> Iterator[dg.Output[Replacement]]:
    """An output for each table, also when it is current: Dagster would skip what follows a missing one."""
    run: Run = context.resources.run
    selected = list(map(quarter_of_key, context.partition_keys)) if tables[0].is_quarterly else []
    with guarded(run, spoils=not is_optional):
        built = _build(run, tables, body, selected)

    def when_stored(table: Table) -> None:
        if built:
            run.ledger.record(table, built.quarters, is_rewritten=table.name in built.rows)
        add_metadata(context, run, table, selected)

    for table in tables:
        rows, quarters = (built.rows.get(table.name), built.quarters) if built else (None, [])
        yield dg.Output(Replacement(table, rows, quarters, partial(when_stored, table)), table.name)


def asset_spec(table: Table, group: str, built_with: Sequence[Table] = ()) -> dg.AssetSpec:
    spec = dg.AssetSpec(
        table.name,
        deps=[dg.AssetDep(name, partition_mapping=_mapping(table, TABLES[name], built_with)) for name in table.inputs],
        description=table.description,
        group_name=group,
        code_version=__version__,  # without one, the UI calls everything downstream of any run unsynced
        partitions_def=QUARTERS if table.is_quarterly else None,
        metadata=definition_metadata(table),
        kinds={"sql" if table.query else "python", *(["duckdb"] if table.columns else [])},
        tags={REPORT_TAG: ""} if table.is_report else {},
    )
    return spec.with_io_manager_key("io_manager") if table.columns else spec


def _mapping(table: Table, upstream: Table, built_with: Sequence[Table]) -> dg.PartitionMapping | None:
    if not (table.is_quarterly and upstream.is_quarterly):
        return None
    if upstream in built_with:
        return THE_ONE_BEFORE
    return dg.TimeWindowPartitionMapping(start_offset=-table.lookback) if table.lookback else None


def _build(run: Run, tables: Sequence[Table], body: Body, selected: list[Quarter]) -> Built | None:
    """None if all of it is current."""
    quarters = run.quarters_due(tables, selected) if tables[0].is_quarterly else []
    if quarters:
        run.ledger.require_inputs(tables[0], quarters)
    elif tables[0].is_quarterly or not run.is_due(tables):
        return None
    built = body(run, quarters)
    return built if isinstance(built, Built) else Built(built, quarters)
