"""What `--tables-only` leaves out: topics, the site and the export. The tables are kept if one of them fails."""

from collections.abc import Callable

import dagster as dg

from parliament_assets.export.tables import export
from parliament_assets.orchestration.resources import RUN, guarded
from parliament_assets.orchestration.runs.run import Run
from parliament_assets.orchestration.table_assets import asset_spec, table_asset
from parliament_assets.quarters import Quarter
from parliament_assets.similarity.topics.build import build_topics
from parliament_assets.site.build import write_site
from parliament_assets.warehouse import outputs
from parliament_assets.warehouse.schema import Table
from parliament_assets.warehouse.tables.topics import MOTION_TOPICS, TOPIC_SUBJECTS, TOPICS
from parliament_assets.warehouse.writing import Rows


@table_asset(TOPICS, TOPIC_SUBJECTS, MOTION_TOPICS, group="topics", is_optional=True)
def topics(run: Run, _: list[Quarter]) -> dict[str, Rows]:
    return build_topics(run.db, refit=run.options.refit_topics)


def _folder_asset(folder: Table, write: Callable[[Run], object]) -> dg.AssetsDefinition:
    @dg.multi_asset(
        name=folder.name,
        specs=[asset_spec(folder, "publish")],
        backfill_policy=dg.BackfillPolicy.single_run(),
        required_resource_keys={RUN},
    )
    def asset(context: dg.AssetExecutionContext) -> dg.MaterializeResult[None]:
        run: Run = context.resources.run
        with guarded(run, spoils=False):
            if run.is_due([folder]):
                write(run)
                run.ledger.record(folder, [], is_rewritten=False)
        return dg.MaterializeResult(metadata={"path": dg.MetadataValue.path(run.settings.data_dir / folder.name)})

    return asset


site = _folder_asset(outputs.SITE, lambda run: write_site(run.db, run.settings.site_dir))
parquet = _folder_asset(outputs.EXPORT, lambda run: export(run.db, run.settings.export_dir, "parquet"))
