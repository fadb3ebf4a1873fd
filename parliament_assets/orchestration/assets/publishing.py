"""What readers get: the warehouse, and from that the site and the export."""

from collections.abc import Callable, Iterator
from pathlib import Path

import dagster as dg
from duckdb import DuckDBPyConnection

from parliament_assets.export.tables import export
from parliament_assets.orchestration.metadata import DATA_VERSION
from parliament_assets.orchestration.resources import RUN, stop_if_cancelled, working
from parliament_assets.orchestration.runs import outputs
from parliament_assets.orchestration.runs.audit import audit_unpublished
from parliament_assets.orchestration.runs.chambers import ledger_of
from parliament_assets.orchestration.table_assets import asset_spec
from parliament_assets.settings import Settings
from parliament_assets.site.build import write_site
from parliament_assets.warehouse.locks import read_when_free
from parliament_assets.warehouse.schema import Table


@dg.multi_asset(
    name="publish",
    specs=[asset_spec(outputs.WAREHOUSE, "publish")],
    backfill_policy=dg.BackfillPolicy.single_run(),
    required_resource_keys={RUN},
)
def warehouse(context: dg.AssetExecutionContext) -> dg.MaterializeResult[None]:
    with working(context) as run:
        audit_unpublished(run)
        run.publish(last_check=lambda: stop_if_cancelled(context))
    return _at(run.settings.warehouse)


def _folder_asset(
    folder: Table, write: Callable[[DuckDBPyConnection, Path, Settings], object], priority: int = 0
) -> dg.AssetsDefinition:
    @dg.multi_asset(
        name=folder.name,
        specs=[asset_spec(folder, "publish").merge_attributes(deps=[outputs.WAREHOUSE.name])],
        backfill_policy=dg.BackfillPolicy.single_run(),
        required_resource_keys={RUN},
        op_tags={"dagster/priority": priority},
    )
    def asset(context: dg.AssetExecutionContext) -> Iterator[dg.MaterializeResult[None]]:
        with working(context) as run, read_when_free(settings := run.given_settings) as db:
            ledger, path = ledger_of(db, settings), settings.data_dir / folder.name
            if not run.is_forced and folder not in outputs.stale_folders(settings, ledger):
                return
            write(db, path, settings)
            outputs.record_folder(settings, ledger, folder)
        yield _at(path)

    return asset


def _at(path: Path) -> dg.MaterializeResult[None]:
    return dg.MaterializeResult(metadata={"path": dg.MetadataValue.path(path)}, data_version=DATA_VERSION)


site = _folder_asset(
    outputs.SITE,
    lambda db, path, settings: write_site(db, path, site_url=settings.site_address, guide_ids=settings.guide_list),
    priority=1,  # readers wait for it
)
parquet = _folder_asset(outputs.EXPORT, lambda db, path, _: export(db, path))
