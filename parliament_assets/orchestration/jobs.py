"""The jobs. The command line, the UI, the sensor and the schedule all run these."""

import dagster as dg

from parliament_assets.orchestration.table_assets import REPORT_TAG

_REPORTS = dg.AssetSelection.tag(REPORT_TAG, "")

EVERYTHING = dg.define_asset_job("everything", description="From the source to the site.")
TABLES = dg.define_asset_job(
    "tables", dg.AssetSelection.all() - _REPORTS, description="Everything but the topics, the site and the export."
)
REPORTS = dg.define_asset_job("reports", _REPORTS, description="The topics, the site and the export.")
SITE = dg.define_asset_job("site_only", "site", description="The site, from the tables as they are.")
