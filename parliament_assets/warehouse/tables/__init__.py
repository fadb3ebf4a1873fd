"""Every table of the warehouse, by name. Those in `dbt_like_sql` declare themselves in their header."""

from parliament_assets.warehouse.schema import Table
from parliament_assets.warehouse.sql_models import load_models
from parliament_assets.warehouse.tables import geometry, records, similarity, topics

_DECLARED = [
    table
    for module in (records, geometry, similarity, topics)
    for table in vars(module).values()
    if isinstance(table, Table)
]
TABLES: dict[str, Table] = {table.name: table for table in (*_DECLARED, *load_models(_DECLARED))}
