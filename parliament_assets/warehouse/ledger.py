"""What each table and quarter holds and was built from. That tells a quarter that is stale, empty or never built."""

import hashlib
from collections.abc import Collection, Sequence
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from parliament_assets import __version__
from parliament_assets.chamber.model import Chamber
from parliament_assets.errors import ParliamentError
from parliament_assets.quarters import Quarter, spans
from parliament_assets.settings import Settings
from parliament_assets.warehouse.migration import FROM_SCRATCH
from parliament_assets.warehouse.schema import Table
from parliament_assets.warehouse.tables import TABLES
from parliament_assets.warehouse.tables.records import MOTIONS, MP_METADATA

WHOLE = ""  # the window of a table that is not quarterly
# A member's period matters only to the quarters that it touches.
MEMBERS_BY_QUARTER = """
    select window_id, sum(hash(
        mp_id, mp_name, party, source, entry_date, if(source = 'votes', least(exit_date, last_day), exit_date)
    ))::varchar
    from (select unnest($1) as window_id, unnest($2::date[]) as first_day, unnest($3::date[]) as last_day)
    inner join mp_metadata on entry_date <= last_day and coalesce(exit_date, 'infinity') >= first_day
    group by window_id"""


class Entry(NamedTuple):
    count_rows: int
    content: str  # digest of the rows
    recipe: str  # digest of the inputs, settings and release that they came from


class Ledger:
    def __init__(self, db: DuckDBPyConnection, settings: Settings, chamber: Chamber) -> None:
        self._db, self._settings, self._chamber = db, settings, chamber
        self._entries: dict[str, dict[str, Entry]] = {name: {} for name in TABLES}
        for name, window, *entry in db.sql("from internal.ledger order by window_id").fetchall():
            self._entries.setdefault(name, {})[window] = Entry(*entry)
        self._members: dict[str, str] | None = None

    def built(self, table: Table = MOTIONS) -> list[Quarter]:
        """Its quarters, empty ones included. Those of `motions` are the warehouse's."""
        return sorted(map(Quarter.parse, self._entries[table.name]))

    def count_rows(self, table: Table, quarter: Quarter | None = None) -> int:
        return self._entries[table.name].get(_window(quarter), Entry(0, "", "")).count_rows

    def stale_quarters(self, table: Table) -> list[Quarter]:
        """In a table that depends on its own past, all that follows a stale quarter is stale too."""
        stale = [quarter for quarter in self.built() if self.is_stale(table, quarter)]
        return stale[0].through(self.built()[-1]) if stale and table.name in table.inputs else stale

    def is_stale(self, table: Table, quarter: Quarter | None = None) -> bool:
        entry = self._entries[table.name].get(_window(quarter))
        return entry is None or entry.recipe != self.recipe(table, quarter)

    def is_from_scratch(self, table: Table) -> bool:
        """Whether its rows are no basis for an update, as when they were stored under another declaration."""
        return any(entry.recipe == FROM_SCRATCH for entry in self._entries[table.name].values())

    def entries(self, table: Table) -> dict[str, Entry]:
        return self._entries[table.name]

    def stale(self, *, reports: bool) -> dict[str, list[Quarter]]:
        """By name, what is behind its own inputs, with the quarters if it has them."""
        tables = [table for table in TABLES.values() if reports or not table.is_report]
        found = {table.name: self.stale_quarters(table) for table in tables if table.is_quarterly}
        whole: dict[str, list[Quarter]] = {t.name: [] for t in tables if not t.is_quarterly and self.is_stale(t)}
        return {name: quarters for name, quarters in found.items() if quarters} | whole

    def invalidate(self, table: Table, windows: Collection[str], *, from_scratch: bool = False) -> None:
        """Make those quarters stale, or a table without quarters, so that the next run builds them again."""
        entries, recipe = self._entries[table.name], FROM_SCRATCH if from_scratch else ""
        stale = [window for window in entries if window == WHOLE or window in windows]
        entries.update({window: entries[window]._replace(recipe=recipe) for window in stale})
        query = "update internal.ledger set recipe = $3 where name = $1 and list_contains($2::varchar[], window_id)"
        self._db.execute(query, [table.name, stale, recipe])

    def require_inputs(self, table: Table, quarters: Sequence[Quarter]) -> None:
        """A chain needs every quarter of the warehouse up to these; other tables need just these."""
        for upstream in (TABLES[name] for name in table.inputs if TABLES[name].is_quarterly):
            needed = set(quarters)
            if table.name in table.inputs:
                earlier = set(min(*self.built(), *quarters, quarters[0]).through(quarters[-1]))
                needed = earlier - needed if upstream is table else earlier
            if missing := sorted(needed - set(self.built(upstream))):
                raise never_built(missing, upstream.name)

    def record(self, table: Table, quarters: Sequence[Quarter], *, is_rewritten: bool = True) -> None:
        """Note that the table, or those quarters of it, are now current."""
        entries = self._entries[table.name]
        windows = list(map(str, quarters)) if table.is_quarterly else [WHOLE]
        held = self._contents(table, windows) if is_rewritten else {w: entry[:2] for w, entry in entries.items()}
        # Contents first: a chain's recipe holds its own earlier contents.
        entries.update({window: Entry(*held.get(window, (0, "")), "") for window in windows})
        self._entries[table.name] = entries = dict(sorted(entries.items()))
        self._members = None if table in (MOTIONS, MP_METADATA) else self._members
        for window in windows:
            recipe = self.recipe(table, Quarter.parse(window) if window else None)
            entries[window] = entries[window]._replace(recipe=recipe)
        self._db.execute(
            "delete from internal.ledger where name = $1 and list_contains($2, window_id)", [table.name, windows]
        )
        self._db.execute(
            "insert into internal.ledger select $1, unnest($2), unnest($3), unnest($4), unnest($5)",
            [table.name, windows, *map(list, zip(*(entries[window] for window in windows), strict=True))],
        )

    def _contents(self, table: Table, windows: list[str]) -> dict[str, tuple[int, str]]:
        window = "window_id" if table.is_quarterly else "''"
        found = self._db.execute(
            f"""select {window}, count(*), sum(hash(stored))::varchar from {table.stored_name} as stored
            where {window} between $2 and $3 and {window} in (select unnest($1)) group by 1""",
            [windows, min(windows), max(windows)],
        ).fetchall()
        return {window: (count, content) for window, count, content in found}

    def recipe(self, table: Table, quarter: Quarter | None = None) -> str:
        """The digest of what it would be built from now."""
        parts: list[object]
        if table is MOTIONS:  # a new release alone is no reason to download everything again
            parts = [sorted(self._chamber.spellings.items()), sorted(party.party for party in self._chamber.parties)]
        else:
            parts = [__version__, table.query, getattr(self._chamber, table.name, None)]
            parts += [getattr(self._settings, name) for name in table.settings]
            parts += [self._read_by(table, quarter, TABLES[name]) for name in table.inputs]
        return hashlib.sha256(repr([table.ddl, *parts]).encode()).hexdigest()[:20]

    def _read_by(self, table: Table, quarter: Quarter | None, upstream: Table) -> object:
        """The contents of the part of `upstream` that this part of `table` is built from."""
        if quarter and upstream is MP_METADATA:
            return self._members_by_quarter().get(str(quarter))
        entries = self._entries[upstream.name].items()
        if not quarter or not upstream.is_quarterly:
            return [(window, entry.content) for window, entry in entries]
        first, last = (WHOLE, str(quarter - 1)) if upstream is table else (str(quarter - table.lookback), str(quarter))
        return [(window, entry.content) for window, entry in entries if first <= window <= last]

    def _members_by_quarter(self) -> dict[str, str]:
        if self._members is None:
            quarters = self.built()
            days = [[quarter.first_day for quarter in quarters], [quarter.last_day for quarter in quarters]]
            self._members = dict(self._db.execute(MEMBERS_BY_QUARTER, [list(map(str, quarters)), *days]).fetchall())
        return self._members


def never_built(quarters: list[Quarter], what: str = "The warehouse") -> ParliamentError:
    return ParliamentError(
        f"{what} has a gap that was never built: {spans(quarters)}. "
        f"Run `parliament build --from {quarters[0]} --to {quarters[-1]}` first."
    )


def _window(quarter: Quarter | None) -> str:
    return str(quarter) if quarter else WHOLE
