"""The jobs. The command line, the UI, the sensor and the schedule all run these."""

import dagster as dg

from parliament_assets.orchestration.runs.outputs import FROM_TEXTS, SITE, WAREHOUSE
from parliament_assets.orchestration.table_assets import REPORT_TAG

_REPORTS, _WAREHOUSE = dg.AssetSelection.tag(REPORT_TAG, ""), dg.AssetSelection.assets(WAREHOUSE.name)
_TABLES = dg.AssetSelection.all() - _REPORTS
_TEXTS = dg.AssetSelection.assets(*sorted(FROM_TEXTS)) - _REPORTS
_COMPASS = dg.AssetSelection.groups("compass").upstream() | dg.AssetSelection.groups("geometry", "chamber")

EVERYTHING = dg.define_asset_job("everything", description="From the source to the site.")
TABLES = dg.define_asset_job("tables", _TABLES, description="Everything but the topics, the site and the export.")
# The stages of a first build, each of which publishes.
VOTES = dg.define_asset_job("votes", _COMPASS | _WAREHOUSE, description="The votes and the compass.")
FINDINGS = dg.define_asset_job("findings", _TABLES - _COMPASS, description="The other tables.")
TEXTS = dg.define_asset_job(
    "texts", _TEXTS | _WAREHOUSE, description="The texts, and the tables that follow from them."
)
REPORTS = dg.define_asset_job("reports", _REPORTS | _WAREHOUSE, description="The topics, the site and the export.")
PUBLISH_ONLY = dg.define_asset_job("publish_only", _WAREHOUSE, description="Publishes the tables as they are staged.")
SITE_ONLY = dg.define_asset_job("site_only", SITE.name, description="The site, from the published tables.")
ALL_JOBS = (EVERYTHING, TABLES, VOTES, FINDINGS, TEXTS, REPORTS, PUBLISH_ONLY, SITE_ONLY)
