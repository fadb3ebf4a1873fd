"""What `--tables-only` leaves out: topics, the site and the export. The tables are kept if one of them fails."""

from collections.abc import Callable

import dagster as dg

from parliament_assets.orchestration.resources import BENCH, guarded
from parliament_assets.orchestration.table_assets import asset_spec, table_asset
from parliament_assets.quarters import Quarter
from parliament_assets.runs.workbench import Workbench
from parliament_assets.site.build import write_site
from parliament_assets.topics.build import build_topics
from parliament_assets.warehouse import outputs
from parliament_assets.warehouse.export import export
from parliament_assets.warehouse.schema import Table
from parliament_assets.warehouse.tables.topics import MOTION_TOPICS, TOPICS
from parliament_assets.warehouse.writing import Rows


@table_asset(TOPICS, MOTION_TOPICS, group="topics", is_optional=True)
def topics(bench: Workbench, _: list[Quarter]) -> dict[str, Rows]:
    return build_topics(bench.db, refit=bench.orders.refit_topics)


def _folder_asset(folder: Table, write: Callable[[Workbench], object]) -> dg.AssetsDefinition:
    @dg.multi_asset(
        name=folder.name,
        specs=[asset_spec(folder, "publish")],
        backfill_policy=dg.BackfillPolicy.single_run(),
        required_resource_keys={BENCH},
    )
    def asset(context: dg.AssetExecutionContext) -> dg.MaterializeResult[None]:
        bench: Workbench = context.resources.bench
        with guarded(bench, spoils=False):
            if bench.is_due([folder]):
                write(bench)
                bench.ledger.record(folder, [], is_rewritten=False)
        return dg.MaterializeResult(metadata={"path": dg.MetadataValue.path(bench.settings.data_dir / folder.name)})

    return asset


site = _folder_asset(outputs.SITE, lambda bench: write_site(bench.db, bench.settings.site_dir))
parquet = _folder_asset(outputs.EXPORT, lambda bench: export(bench.db, bench.settings.export_dir, "parquet"))
