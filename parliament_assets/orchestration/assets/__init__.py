"""The assets. A body calls a builder and returns its rows by table; it holds no SQL, HTTP or linear algebra."""

import dagster as dg

from parliament_assets.orchestration.assets import geometry, publishing, records, reports, similarity, sql

ASSETS = [
    asset
    for asset in dg.load_assets_from_modules([records, geometry, similarity, sql, reports, publishing])
    if isinstance(asset, dg.AssetsDefinition)
]
