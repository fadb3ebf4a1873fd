"""The folders that a run writes beside the warehouse. Declared like tables, they go stale like tables."""

from parliament_assets.warehouse.schema import Table
from parliament_assets.warehouse.tables import TABLES

SITE = Table("site", "The static site: open its index.html.", (), (), inputs=tuple(TABLES), is_report=True)
EXPORT = Table("export", "The tables as Parquet files.", (), (), inputs=tuple(TABLES), is_report=True)
FOLDERS = (SITE, EXPORT)
