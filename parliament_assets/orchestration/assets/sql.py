"""One asset for each model in `dbt_like_sql`."""

from collections.abc import Iterator
from functools import partial

import dagster as dg

from parliament_assets.orchestration.io_manager import Replacement
from parliament_assets.orchestration.resources import RUN
from parliament_assets.orchestration.runs.run import Run
from parliament_assets.orchestration.table_assets import asset_spec, materialize, table_asset
from parliament_assets.quarters import Quarter
from parliament_assets.warehouse.schema import Table
from parliament_assets.warehouse.tables import TABLES
from parliament_assets.warehouse.writing import Rows, model_rows

MODELS = [table for table in TABLES.values() if table.query]  # each after its inputs


def _select(model: Table, run: Run, quarters: list[Quarter]) -> dict[str, Rows]:
    return {model.name: model_rows(run.db, model, quarters)}


def _in_one_step(name: str, group: str, models: list[Table]) -> dg.AssetsDefinition:
    """A step of its own would cost a model more time than its select does."""

    @dg.multi_asset(
        name=name,
        specs=[asset_spec(model, group).replace_attributes(skippable=True) for model in models],
        can_subset=True,
        backfill_policy=dg.BackfillPolicy.single_run(),
        required_resource_keys={RUN},
    )
    def step(context: dg.AssetExecutionContext) -> Iterator[dg.Output[Replacement]]:
        for model in models:
            if dg.AssetKey(model.name) in context.selected_asset_keys:
                yield from materialize(context, [model], partial(_select, model), model.is_report)

    return step


_WHOLE = [model for model in MODELS if not model.is_quarterly]
findings = _in_one_step("findings", "findings", [model for model in _WHOLE if not model.is_report])
topic_findings = _in_one_step("topic_findings", "topics", [model for model in _WHOLE if model.is_report])
quarterly = [
    table_asset(model, group="records", name=model.name)(partial(_select, model))
    for model in MODELS
    if model.is_quarterly
]
