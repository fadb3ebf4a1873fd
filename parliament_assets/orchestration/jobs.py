"""The jobs. The command line, the UI, the sensor and the schedule all run these."""

import dagster as dg

from parliament_assets.orchestration.runs.outputs import FROM_TEXT_VECTORS, FROM_TEXTS, SITE, WAREHOUSE
from parliament_assets.orchestration.table_assets import REPORT_TAG

_REPORTS, _WAREHOUSE = dg.AssetSelection.tag(REPORT_TAG, ""), dg.AssetSelection.assets(WAREHOUSE.name)
_TABLES = dg.AssetSelection.all() - _REPORTS
_TEXTS, _VECTORS = (dg.AssetSelection.assets(*sorted(names)) - _REPORTS for names in (FROM_TEXTS, FROM_TEXT_VECTORS))

EVERYTHING = dg.define_asset_job("everything", description="From the source to the site.")
TABLES = dg.define_asset_job("tables", _TABLES, description="Everything but the topics, the site and the export.")
# The stages of a first build, each of which publishes.
VOTES = dg.define_asset_job("votes", _TABLES - _VECTORS, description="The tables that need no text vectors.")
SIMILARITY = dg.define_asset_job("similarity", _VECTORS | _WAREHOUSE, description="The tables that do.")
TEXTS = dg.define_asset_job(
    "texts", _TEXTS | _WAREHOUSE, description="The texts, and the tables that follow from them."
)
REPORTS = dg.define_asset_job("reports", _REPORTS | _WAREHOUSE, description="The topics, the site and the export.")
PUBLISH_ONLY = dg.define_asset_job("publish_only", _WAREHOUSE, description="Publishes the tables as they are staged.")
SITE_ONLY = dg.define_asset_job("site_only", SITE.name, description="The site, from the published tables.")
ALL_JOBS = (EVERYTHING, TABLES, VOTES, SIMILARITY, TEXTS, REPORTS, PUBLISH_ONLY, SITE_ONLY)
