"""One asset for each model in `dbt_like_sql`."""

from functools import partial

import dagster as dg

from parliament_assets.orchestration.runs.outputs import FROM_TEXTS
from parliament_assets.orchestration.runs.run import Run
from parliament_assets.orchestration.table_assets import step
from parliament_assets.quarters import Quarter
from parliament_assets.warehouse.schema import Table
from parliament_assets.warehouse.tables import TABLES
from parliament_assets.warehouse.writing import Rows, model_rows

MODELS = [table for table in TABLES.values() if table.query]  # each after its inputs


def _select(model: Table, run: Run, quarters: list[Quarter]) -> dict[str, Rows]:
    return {model.name: model_rows(run.db, model, quarters)}


def _feeds_another_step(model: Table) -> bool:
    """Within a shared step it would make a cycle of steps, for which Dagster splits all steps and runs some twice."""
    readers = [table for table in TABLES.values() if model.name in table.inputs]
    return any(not table.query or table.is_quarterly or _feeds_another_step(table) for table in readers)


def _step_of(model: Table) -> tuple[str, str]:
    """Its name and group. A step of its own would cost most models more time than their select does."""
    if model.is_quarterly or _feeds_another_step(model):
        return model.name, "records" if model.is_quarterly else "findings"
    if model.is_report:
        return "topic_findings", "topics"
    return "text_findings" if model.name in FROM_TEXTS else "findings", "findings"


steps: list[dg.AssetsDefinition] = [
    step(*named, [([model], partial(_select, model)) for model in MODELS if _step_of(model) == named])
    for named in dict.fromkeys(map(_step_of, MODELS))
]
