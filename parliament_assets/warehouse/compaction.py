"""DuckDB reuses the space of replaced rows, but does not give it back. A copy does."""

import shutil
from pathlib import Path

from duckdb import DuckDBPyConnection

from parliament_assets.warehouse.reading import sql_string

STORAGE_VERSION = "v1.4.0"  # the oldest DuckDB that opens the warehouse
MOST_WASTED_SHARE, MOST_WASTED_BYTES = 0.08, 32 << 20
REUSED_SHARE = 0.2  # so much may be free: each run writes the tables over all years again, into the blocks of the last
# Replaced rows linger in their blocks too. Those of `motions` stand for the other quarterly tables.
SIZES = """
    select free_blocks * block_size, total_blocks * block_size, (select count(*) + 1 from main.motions) / (
        select estimated_size + 1 from duckdb_tables()
        where (database_name, schema_name, table_name) = (current_database(), 'main', 'motions')
    )
    from pragma_database_size() where database_name = current_database()"""


def is_worth_compacting(db: DuckDBPyConnection, file: Path) -> bool:
    [(free, total, kept_share)] = db.sql(SIZES).fetchall()
    wasted = (total - free) * (1 - kept_share) + max(free - REUSED_SHARE * total, 0)
    has_room = shutil.disk_usage(file.parent).free > total
    return bool(wasted > max(MOST_WASTED_SHARE * total, MOST_WASTED_BYTES) and has_room)


def compact(db: DuckDBPyConnection, target: Path) -> None:
    [(name,)] = db.sql("select current_database()").fetchall()
    db.execute(f"attach {sql_string(str(target))} as compact (storage_version '{STORAGE_VERSION}')")
    db.execute(f'copy from database "{name}" to compact; checkpoint compact; detach compact')
