"""Makes an asset of a function that builds tables. Lineage, partitions and schemas come from their declarations."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import dagster as dg

from parliament_assets import __version__
from parliament_assets.orchestration.checks import blocking_results, blocking_specs
from parliament_assets.orchestration.io_manager import Replacement
from parliament_assets.orchestration.metadata import DATA_VERSION, definition_metadata, figures, materialization
from parliament_assets.orchestration.partitions import QUARTERS, key_of, quarter_of_key
from parliament_assets.orchestration.resources import RUN, stop_if_cancelled, working
from parliament_assets.orchestration.runs.due import is_due, is_idle, quarters_due
from parliament_assets.orchestration.runs.run import Built, Run
from parliament_assets.quarters import Quarter
from parliament_assets.warehouse.schema import Table
from parliament_assets.warehouse.tables import TABLES
from parliament_assets.warehouse.writing import Rows

REPORT_TAG = "report"
THE_ONE_BEFORE = dg.TimeWindowPartitionMapping(start_offset=-1, end_offset=-1)

# Gets the quarters that are due, none for tables without quarters. It returns `Built` if it had to build others too.
Body = Callable[[Run, list[Quarter]], Mapping[str, Rows] | Built]


def table_asset(
    *tables: Table, group: str, name: str | None = None, priority: int = 0
) -> Callable[[Body], dg.AssetsDefinition]:
    """The tables are built together, and stored in this order in one transaction."""
    return lambda body: step(name or body.__name__, group, [(tables, body)], priority)


def step(
    name: str, group: str, parts: Sequence[tuple[Sequence[Table], Body]], priority: int = 0
) -> dg.AssetsDefinition:
    """One Dagster step for several builders, each after its inputs. Of ready steps, a higher priority goes first."""
    tables = [table for together, _ in parts for table in together]

    @dg.multi_asset(
        # If the last step by name has partitions, Dagster plans every asset once per quarter. So `publish` comes last.
        name=f"build_{name}",
        specs=[asset_spec(table, group) for table in tables],
        check_specs=blocking_specs(tables),
        can_subset=True,
        backfill_policy=dg.BackfillPolicy.single_run(),
        required_resource_keys={RUN},
        op_tags={"dagster/priority": priority},
    )
    def asset(context: dg.AssetExecutionContext) -> Iterator[Any]:
        stop_if_cancelled(context)
        for together, body in parts:
            if any(dg.AssetKey(table.name) in context.selected_asset_keys for table in together):
                with working(context) as run:
                    quarters = _selected_quarters(context, together[0])
                    built = _build(run, together, body, quarters)
                    if not built and is_idle(run):
                        return  # without outputs, Dagster skips the steps that follow
                yield from _materialize(context, together, built, quarters)
            yield from blocking_results(context, together)

    return asset


def asset_spec(table: Table, group: str) -> dg.AssetSpec:
    spec = dg.AssetSpec(
        table.name,
        deps=[dg.AssetDep(name, partition_mapping=_mapping(table, TABLES[name])) for name in table.inputs],
        description=table.description,
        group_name=group,
        code_version=__version__,
        partitions_def=QUARTERS if table.is_quarterly else None,
        metadata=definition_metadata(table),
        kinds={"sql" if table.query else "python", *(["duckdb"] if table.columns else [])},
        tags={REPORT_TAG: ""} if table.is_report else {},
        skippable=True,
    )
    return spec.with_io_manager_key("io_manager") if table.columns else spec


def _mapping(table: Table, upstream: Table) -> dg.PartitionMapping | None:
    if not (table.is_quarterly and upstream.is_quarterly):
        return None
    if upstream is table:
        return THE_ONE_BEFORE
    return dg.TimeWindowPartitionMapping(start_offset=-table.lookback) if table.lookback else None


def _selected_quarters(context: dg.AssetExecutionContext, table: Table) -> list[Quarter]:
    return list(map(quarter_of_key, context.partition_keys)) if table.is_quarterly else []


def _build(run: Run, tables: Sequence[Table], body: Body, selected: list[Quarter]) -> Built | None:
    """None if all of it is current."""
    quarters = quarters_due(run, tables, selected) if tables[0].is_quarterly else []
    if quarters:
        run.ledger.require_inputs(tables[0], quarters)
    elif tables[0].is_quarterly or not is_due(run, tables):
        return None
    with run.building(tables):
        built = body(run, quarters)
    return built if isinstance(built, Built) else Built(built, quarters)


def _materialize(
    context: dg.AssetExecutionContext, tables: Sequence[Table], built: Built | None, selected: list[Quarter]
) -> Iterator[dg.MaterializeResult[Replacement] | dg.AssetMaterialization]:
    """An output for each selected table, also when it is current, and an event for all else that was built."""
    run: Run = context.resources.run
    asked = [table for table in tables if dg.AssetKey(table.name) in context.selected_asset_keys]

    def add_figures(name: str) -> None:
        for quarter, metadata in figures(run, TABLES[name], selected, built).items():
            context.add_asset_metadata(metadata, name, key_of(quarter) if quarter else None)

    replacement = Replacement(tables, built, add_figures)
    for table in asked:
        yield dg.MaterializeResult(asset_key=table.name, value=replacement, data_version=DATA_VERSION)
    if not built:
        return
    for table in tables:
        others = [quarter for quarter in built.quarters if table not in asked or quarter not in selected]
        if others or table not in asked:
            for quarter, metadata in figures(run, table, others, built).items():
                yield materialization(table, quarter, metadata)
