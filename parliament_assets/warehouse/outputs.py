"""The folders that a run writes beside the warehouse. They are declared like tables, so that they go stale like them."""

from parliament_assets.warehouse.schema import Table
from parliament_assets.warehouse.tables import TABLES

SITE = Table("site", "The static site: open its index.html.", (), (), inputs=tuple(TABLES), is_report=True)
EXPORT = Table("export", "The tables as Parquet files.", (), (), inputs=tuple(TABLES), is_report=True)
FOLDERS = (SITE, EXPORT)
