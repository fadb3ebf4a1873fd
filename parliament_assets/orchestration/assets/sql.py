"""One asset for each model in `dbt_like_sql`."""

import dagster as dg

from parliament_assets.orchestration.table_assets import table_asset
from parliament_assets.quarters import Quarter
from parliament_assets.runs.workbench import Workbench
from parliament_assets.warehouse.schema import Table
from parliament_assets.warehouse.tables import TABLES
from parliament_assets.warehouse.writing import Rows, model_rows

RECORD_MODELS = ("party_votes", "mp_votes")


def _model_asset(model: Table) -> dg.AssetsDefinition:
    group = "records" if model.name in RECORD_MODELS else "topics" if model.is_report else "findings"

    @table_asset(model, group=group, name=model.name)
    def select(bench: Workbench, quarters: list[Quarter]) -> dict[str, Rows]:
        return {model.name: model_rows(bench.db, model, quarters)}

    return select


models = [_model_asset(table) for table in TABLES.values() if table.query]
