"""The jobs. The command line, the UI, the sensor and the schedule all run these."""

import dagster as dg

from parliament_assets.orchestration.runs.outputs import SITE, WAREHOUSE
from parliament_assets.orchestration.table_assets import REPORT_TAG

_REPORTS, _WAREHOUSE = dg.AssetSelection.tag(REPORT_TAG, ""), dg.AssetSelection.assets(WAREHOUSE.name)

EVERYTHING = dg.define_asset_job("everything", description="From the source to the site.")
TABLES = dg.define_asset_job(
    "tables", dg.AssetSelection.all() - _REPORTS, description="Everything but the topics, the site and the export."
)
REPORTS = dg.define_asset_job("reports", _REPORTS | _WAREHOUSE, description="The topics, the site and the export.")
PUBLISH_ONLY = dg.define_asset_job("publish_only", _WAREHOUSE, description="Publishes the tables as they are staged.")
SITE_ONLY = dg.define_asset_job("site_only", SITE.name, description="The site, from the published tables.")
ALL_JOBS = (EVERYTHING, TABLES, REPORTS, PUBLISH_ONLY, SITE_ONLY)
