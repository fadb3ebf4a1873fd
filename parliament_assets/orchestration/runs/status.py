"""The state of the warehouse and of the source, as `parliament status` lists it."""

from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import groupby
from typing import Literal, NamedTuple

from duckdb import DuckDBPyConnection

from parliament_assets import __version__
from parliament_assets.ingest.cursors import Cursors
from parliament_assets.orchestration.runs.chambers import ledger_of
from parliament_assets.orchestration.runs.outputs import stale_folders
from parliament_assets.quarters import DUTCH_TIME, spans
from parliament_assets.settings import Settings
from parliament_assets.warehouse.checks import CHECKS, provide_state, run_check
from parliament_assets.warehouse.ledger import Ledger
from parliament_assets.warehouse.reading import TEXTS_TO_COME, is_fictional, read_info, read_warehouse


class Finding(NamedTuple):
    item: str
    state: Literal["ok", "warning", "failed", ""]
    detail: str


def warehouse_status(settings: Settings) -> list[Finding]:
    if not settings.warehouse.exists():
        missing = Finding("warehouse", "warning", f"none at {settings.warehouse}; run `parliament build`")
        return [missing, *_unpublished(settings)]
    with read_warehouse(settings.warehouse) as db:
        info = read_info(db)
        ledger = ledger_of(db, settings)
        read_at = Cursors(db, settings.cache_dir).read_at()
        # To a new release all is stale, which the lines on staleness say; it breaks no chain.
        provide_state(db, ledger, read_at, is_upgrade=info.get("release") != __version__)
        name = info["chamber"] + (" (fictional)" if is_fictional(info) else "")
        return [
            Finding("warehouse", "", f"{settings.warehouse}, {settings.warehouse.stat().st_size / 1e6:.0f} MB"),
            Finding("chamber", "", name),
            *_contents(db, ledger),
            *[Finding("texts", "warning", "more are to come; `parliament refresh` fetches them")]
            * (TEXTS_TO_COME in info),
            Finding("text vectors", "", info.get("vectors_of", "none")),
            Finding("source read", "", _ago(read_at) if read_at else "never"),
            *_unpublished(settings),
            *_staleness(settings, ledger),
            *_checks(db),
        ]


def api_status(settings: Settings) -> list[Finding]:
    from parliament_assets.ingest.probes import probe_api  # a plain `status` need not import the HTTP client

    return [Finding(*probe) for probe in probe_api(settings.api_url, settings.retry_seconds)]


def _contents(db: DuckDBPyConnection, ledger: Ledger) -> Iterator[Finding]:
    [(votes, last_day)] = db.sql("select count(*), max(date) from motions").fetchall()
    [(texts,)] = db.sql("select count(*) from motion_texts where source <> 'subject'").fetchall()
    windows = db.sql("select count(*), status from windows group by status order by status").fetchall()
    fits = ", ".join(f"{count} {status}" for count, status in windows)
    yield Finding("quarters", "", f"{spans(ledger.built()) or 'none'} ({fits or 'none fitted'})")
    yield Finding(
        "votes", "", f"{votes:,}, {texts:,} with an official text" + (f"; the last on {last_day}" if votes else "")
    )


def _unpublished(settings: Settings) -> Iterator[Finding]:
    if settings.staging.exists():
        detail = "work awaits publishing: a run is at it, or else `parliament refresh` finishes and publishes it"
        yield Finding("staging", "warning", detail)


def _staleness(settings: Settings, ledger: Ledger) -> Iterator[Finding]:
    tables = ledger.stale(reports=False)
    reports = [name for name in ledger.stale(reports=True) if name not in tables]
    reports += [folder.name for folder in stale_folders(settings, ledger)]
    for item, stale in (("tables", list(tables)), ("topics, site, export", reports)):
        if stale:
            yield Finding(item, "warning", f"not current: {', '.join(stale)}; run `parliament refresh`")
        else:
            yield Finding(item, "ok", "current")


def _checks(db: DuckDBPyConnection) -> Iterator[Finding]:
    """A check that stands on many tables is one line."""
    for name, group in groupby(CHECKS, lambda check: check.name):
        checks = list(group)
        failed = [(check, failure) for check in checks if (failure := run_check(check, db))]
        if failed:
            detail = " | ".join(f"{check.table}: {failure.summary}" for check, failure in failed)
            yield Finding(name, "warning" if checks[0].is_warning else "failed", detail)
        else:
            yield Finding(name, "ok", checks[0].table if len(checks) == 1 else f"{len(checks)} tables")


def _ago(moment: datetime) -> str:
    hours = (datetime.now(UTC) - moment).total_seconds() / 3600
    return f"{moment.astimezone(DUTCH_TIME):%Y-%m-%d %H:%M} Dutch time, {hours:.1f} hours ago"
