"""How a table is declared. The DDL, the UI's schema, lineage, key checks and the dictionary all follow from it."""

from dataclasses import dataclass
from typing import NamedTuple

# Left to itself, DuckDB makes vectors larger by compressing them, and gives up on JSON once a value is long.
COMPRESSION = {"FLOAT[]": "using compression uncompressed", "JSON": "using compression zstd"}


class Column(NamedTuple):
    name: str
    type: str
    description: str


@dataclass(frozen=True)
class Table:
    name: str
    description: str  # opens with the grain: "One row per ..."
    key: tuple[str, ...]
    columns: tuple[Column, ...]
    inputs: tuple[str, ...] = ()  # tables that it is built from; it is stale when one of them has changed
    settings: tuple[str, ...] = ()  # likewise
    is_quarterly: bool = False  # partitioned by `window_id`
    lookback: int = 0  # earlier quarters of its inputs that a quarter is built from
    is_report: bool = False  # left out by --tables-only
    query: str | None = None  # the select of a SQL model
    view: str | None = None  # set where users see a view, over stored rows with the columns `stored_columns`
    stored_columns: tuple[Column, ...] = ()
    backfills: tuple[tuple[str, str], ...] = ()  # column and SQL that gives it for rows that were stored without it

    @property
    def stored_name(self) -> str:
        return f"internal.{self.name}" if self.view else f"main.{self.name}"

    @property
    def ddl(self) -> str:
        columns = ", ".join(
            f'"{name}" {kind} {COMPRESSION.get(kind, "")}' for name, kind, _ in self.stored_columns or self.columns
        )
        return f"create table if not exists {self.stored_name} ({columns}); {self.view_ddl}"

    @property
    def view_ddl(self) -> str:
        return f"create or replace view main.{self.name} as {self.view};" if self.view else ""


WINDOW_ID = Column("window_id", "VARCHAR", "The quarter, such as 2024-Q1.")
MOTION_ID = Column("motion_id", "VARCHAR", "The vote taken: the Id of its Besluit.")
DATE = Column("date", "DATE", "Day of the sitting, in Dutch time.")
PARTY = Column("party", "VARCHAR", "The party's short name as votes use it, in one spelling.")
MP_ID = Column("mp_id", "VARCHAR", "The member: the Id of their Persoon.")
MP_NAME = Column("mp_name", "VARCHAR", "The member's name.")
