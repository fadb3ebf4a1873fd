"""A cache in a SQLite file, which notices damage whenever it meets it, and goes on with the rows that are sound."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple, TypeVar
from zlib import crc32

from parliament_assets.warehouse.folders import SIDE_FILES, set_aside

Row = tuple[Any, ...]
Result = TypeVar("Result")
WIDEST_GAP = 20_000  # in the row ids of a damaged file, before the search for more rows ends
# These come from the surroundings. Any other failure of our fixed statements comes from the file.
NOT_DAMAGE = ("BUSY", "LOCKED", "READONLY", "CANTOPEN", "FULL", "IOERR", "PERM", "NOMEM", "INTERRUPT", "PROTOCOL")


class DamagedCache(Exception):
    """The file is cut short, or garbled."""


class CacheTable(NamedTuple):
    name: str
    columns: tuple[str, ...]
    key_length: int  # the first columns are the key
    is_plausible: Callable[[Row], bool]  # for a row that was stored without a checksum


class CacheLayout(NamedTuple):
    pragmas: str
    tables: tuple[CacheTable, ...]
    after_damage: str  # tells the user what becomes of the lost rows


class SqliteCache:
    """Only a run may repair, since it alone holds the lock. Without `may_repair`, damage raises `DamagedCache`.

    `refill` gives rows for the first table from elsewhere, in place of those that a repair could not save.
    """

    def __init__(
        self, path: Path, layout: CacheLayout, *, may_repair: bool = True, refill: Callable[[], Iterable[Row]] = tuple
    ) -> None:
        self._path, self._layout, self._may_repair, self._refill = path, layout, may_repair, refill
        self._db: sqlite3.Connection | None = None

    def close(self) -> None:
        if self._db:
            self._db.close()
        self._db = None

    def get(self, table: CacheTable, *key: object) -> Row | None:
        """The first row whose key starts like that."""
        where = " and ".join(f"{column} = ?" for column in table.columns[: len(key)])
        query = f"select {', '.join(table.columns)}, checksum from {table.name} where {where} limit 1"

        def read(db: sqlite3.Connection) -> Row | None:
            found = db.execute(query, key).fetchone()
            if found and not _is_sound(table, found):
                raise DamagedCache
            return found[:-1] if found else None

        return self._attempt(read)

    def put(self, table: CacheTable, rows: Sequence[Row]) -> None:
        """Committed when this returns."""
        self._attempt(lambda db: _insert(db, table, rows))

    def _attempt(self, action: Callable[[sqlite3.Connection], Result]) -> Result:
        try:
            return action(self._connection())
        except (sqlite3.DatabaseError, UnicodeDecodeError, DamagedCache) as error:
            if any(f"_{cause}" in (getattr(error, "sqlite_errorname", None) or "") for cause in NOT_DAMAGE):
                raise sqlite3.OperationalError(f"{self._path}: {error}") from error
            self.close()
            if not self._may_repair:
                raise DamagedCache(f"{self._path} is damaged.") from error
        self._repair()
        return action(self._connection())

    def _connection(self) -> sqlite3.Connection:
        if not self._db:
            if self._path.exists() and not self._path.stat().st_size:  # which SQLite would take for a new file
                raise DamagedCache
            self._db = _connect(self._path, self._layout)
        return self._db

    def _repair(self) -> None:
        """The damaged file stays in place until the new one is whole, so that a kill loses nothing."""
        fresh = self._path.with_name(f".{self._path.name}.new")
        for suffix in ("", *SIDE_FILES):
            Path(f"{fresh}{suffix}").unlink(missing_ok=True)
        with closing(_connect(fresh, self._layout)) as db:
            _insert(db, self._layout.tables[0], self._refill())
            saved = sum(_insert(db, table, _sound_rows(self._path, table)) for table in self._layout.tables)
        set_aside(self._path, f"{saved:,} of its rows could be saved. {self._layout.after_damage}")
        fresh.replace(self._path)


def _connect(path: Path, layout: CacheLayout) -> sqlite3.Connection:
    path.parent.mkdir(parents=True, exist_ok=True)
    db = sqlite3.connect(path, timeout=30)
    try:
        db.executescript(layout.pragmas)
        for name, columns, key_length, _ in layout.tables:
            key = ", ".join(columns[:key_length])
            db.execute(f"create table if not exists {name} ({', '.join(columns)}, checksum, unique ({key}))")
            if "checksum" not in _columns(db, name):
                db.execute(f"alter table {name} add column checksum")
    except BaseException:
        db.close()
        raise
    return db


def _columns(db: sqlite3.Connection, table: str) -> list[str]:
    return [name for (name,) in db.execute("select name from pragma_table_info(?)", [table])]


def _insert(db: sqlite3.Connection, table: CacheTable, rows: Iterable[Row]) -> int:
    statement = f"insert or replace into {table.name} values ({'?, ' * len(table.columns)}?)"
    with db:
        return db.executemany(statement, ((*row, _checksum(row)) for row in rows)).rowcount


def _checksum(row: Row) -> int:
    """SQLite gives a boolean back as an integer."""
    total = 0
    for value in row:
        plain = int(value) if isinstance(value, bool) else value
        total = crc32(plain if isinstance(plain, bytes) else str(plain).encode(errors="replace"), total)
    return total


def _is_sound(table: CacheTable, stored: Row) -> bool:
    row, checksum = stored[:-1], stored[-1]
    if len(row) != len(table.columns):
        return False
    return table.is_plausible(row) if checksum is None else checksum == _checksum(row)


def _sound_rows(path: Path, table: CacheTable) -> Iterator[Row]:
    """One at a time by row id, since a scan ends at the first bad page."""
    with suppress(sqlite3.DatabaseError, UnicodeDecodeError), closing(sqlite3.connect(path)) as db:
        db.execute("pragma writable_schema = on")  # else a file that is cut short is refused as a whole
        checksum = "" if len(_columns(db, table.name)) > len(table.columns) else ", null"
        last = 0
        for row_id in count(1):
            if row_id > last + WIDEST_GAP:
                break
            with suppress(sqlite3.DatabaseError, UnicodeDecodeError):
                if found := db.execute(f"select *{checksum} from {table.name} where rowid = ?", [row_id]).fetchone():
                    last = row_id
                    if _is_sound(table, found):
                        yield found[:-1]
