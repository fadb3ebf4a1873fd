"""Decides which run is needed, for the command line, the sensor and the schedule alike."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from parliament_assets.errors import ParliamentError
from parliament_assets.ingest.affected import affected_quarters, late_quarters
from parliament_assets.ingest.cursors import Cursors
from parliament_assets.ingest.downloads import has_downloads
from parliament_assets.ingest.members import seat_periods, stored_seats
from parliament_assets.ingest.motion_texts import quarters_with_missing_texts
from parliament_assets.orchestration.runs.chambers import chamber_of, demo_source, ledger_of, refuse_mixing
from parliament_assets.orchestration.runs.options import Plan, RunOptions
from parliament_assets.orchestration.runs.outputs import FROM_TEXTS, missing_folders, stale_folders
from parliament_assets.quarters import FIRST_RECORDED, Quarter, spans
from parliament_assets.settings import Settings
from parliament_assets.sources.odata.changes import SEAT_ENTITIES, read_changes
from parliament_assets.sources.odata.client import Client, connect
from parliament_assets.sources.odata.source import ODataSource
from parliament_assets.warehouse.ledger import Ledger, never_built
from parliament_assets.warehouse.locks import read_when_free
from parliament_assets.warehouse.reading import TEXTS_TO_COME, read_info
from parliament_assets.warehouse.staging import discard_staging, read_latest
from parliament_assets.warehouse.tables.records import MOTION_TEXTS

DEFAULT_FIRST = Quarter(2016, 1)
RECENT_QUARTERS = 2  # read again by the schedule, in case a change was never stamped
TAKING_IN = RunOptions(fetch_texts="some", retry_texts="none", refit_topics=False)
FETCHING_TEXTS = "Fetching texts, the newest first"


class NotBuilt(ParliamentError):
    """There is no warehouse to keep current."""


class Stored(NamedTuple):
    db: DuckDBPyConnection
    info: dict[str, str]
    ledger: Ledger


def plan_build(
    settings: Settings, first: Quarter, last: Quarter, *, reports: bool = False, allow_shrink: bool = False
) -> Plan:
    from parliament_assets.similarity.embedding.build import (
        check_embedder,  # a look at the source need not import SciPy
    )

    for quarter in (first, last):
        if not FIRST_RECORDED <= quarter <= Quarter.running():
            raise ParliamentError(f"{quarter} has no votes: they run from {FIRST_RECORDED} to {Quarter.running()}.")
    if first > last:
        raise ParliamentError(f"The first quarter, {first}, comes after the last, {last}.")
    asked = first.through(last)
    with _stored(settings) as stored:
        refuse_mixing(settings, stored.info, None)
        check_embedder(settings.remembering(stored.info))
        covered = {*asked, *stored.ledger.built()}
        if gap := sorted(set(min(covered).through(max(covered))) - covered):
            raise never_built(gap, f"With {spans(asked)}, the warehouse")
        new = set(asked).difference(stored.ledger.built())
        has_new_votes = new or not settings.warehouse.exists() or not stored.ledger.built(MOTION_TEXTS)
        options = RunOptions(force=True, fetch_texts="none" if has_new_votes else "some", allow_shrink=allow_shrink)
        lacks_reports = reports and covered == set(asked) and bool(missing_folders(settings))
        if _is_unfinished(settings, stored, lacks_reports) and not allow_shrink:
            changed, options = _changes(settings, stored, options.updated(force=False))
            return _plan(stored, new | (changed & covered), options, f"Going on with {spans(asked)}")
        return _plan(stored, asked, options, f"Building {spans(asked)}")


def with_first_cursor(settings: Settings, plan: Plan) -> Plan:
    """For a first attempt, the cursor that its run would else take. The run also meets and explains any failure."""
    with suppress(ParliamentError), _stored(settings) as stored:
        if not stored.ledger.built() and not has_downloads(settings.cache_dir):
            cursor = read_changes(connect(settings.api_url, settings.retry_seconds, patient=False), {}).cursor
            proposal = Cursors(stored.db, settings.cache_dir).propose(cursor)
            return plan._replace(options=plan.options.updated(cursor=proposal))
    return plan


def plan_demo(settings: Settings, demo: str) -> Plan:
    quarters = demo_source(demo).quarters
    with _stored(settings) as stored:
        is_another_demo = stored.info.get("demo", demo) != demo
    if is_another_demo:
        discard_staging(settings)
        for file in (settings.warehouse, settings.cache_dir / "texts.sqlite"):
            file.unlink(missing_ok=True)
    with _stored(settings) as stored:
        refuse_mixing(settings, stored.info, demo)
        return _plan(
            stored,
            quarters,
            RunOptions(force=True, demo=demo),
            f"Building a fictional chamber, {spans(list(quarters))}",
        )


def plan_refresh(settings: Settings, *, reports: bool, patient: bool = True) -> Plan | None:
    """Take in what changed at the source, and rebuild what is stale. None if there is nothing to do."""
    with _stored(settings) as stored:
        if not stored.ledger.built():
            raise NotBuilt(f"There is nothing to refresh in {settings.data_dir}. Run `parliament build` first.")
        options, refetch = TAKING_IN, _never_built(stored)
        if "demo" not in stored.info:
            changed, options = _changes(settings, stored, options, refetch, patient)
            refetch |= changed
        if refetch:
            return _plan(stored, refetch, options, f"Taking in {spans(list(refetch))}")
        reason = "Taking in changed seats" if options.reload_seats else _other_work(settings, stored, reports)
        return _plan(stored, [], options, reason) if reason else None


def plan_texts(settings: Settings) -> Plan | None:
    """The next part of a download that an earlier run has left."""
    with _stored(settings) as stored:
        return _plan(stored, [], TAKING_IN, FETCHING_TEXTS) if TEXTS_TO_COME in stored.info else None


def plan_upkeep(settings: Settings, *, patient: bool = True) -> Plan:
    """Fill in missed quarters, read the recent ones again, retry missing texts and refit what is due."""
    with _stored(settings) as stored:
        built = stored.ledger.built()
        options = RunOptions(retry_texts="recent", fetch_texts="some" if built else "none")
        covered = {*built, *_never_built(stored)} or set(DEFAULT_FIRST.through(Quarter.running()))
        refetch = covered.difference(built).union(sorted(covered)[-RECENT_QUARTERS:])
        if built and "demo" not in stored.info:
            cursors = Cursors(stored.db, settings.cache_dir)
            client = connect(settings.api_url, settings.retry_seconds, patient=patient)
            late, cursor = late_quarters(stored.db, client, cursors.current() or {})
            refetch |= late & covered
            options = options.updated(reload_seats=_have_seats_changed(stored, client), cursor=cursors.propose(cursor))
        return _plan(stored, refetch, options, f"Reading {spans(list(refetch))}")


def has_votes_to_publish(settings: Settings) -> bool:
    """After a failed run: whether all is staged but what needs texts."""
    if not settings.staging.exists():
        return False
    with _stored(settings) as stored:
        return bool(stored.ledger.built()) and stored.ledger.stale(reports=False).keys() <= FROM_TEXTS


def _changes(
    settings: Settings,
    stored: Stored,
    options: RunOptions,
    also_fetched: Collection[Quarter] = (),
    patient: bool = True,
) -> tuple[set[Quarter], RunOptions]:
    """The quarters that have changed at the source, and the options of the run that takes them in."""
    cursors = Cursors(stored.db, settings.cache_dir)
    client = connect(settings.api_url, settings.retry_seconds, patient=patient)
    changed, cursor = read_changes(client, cursors.current() or {})
    first = stored.ledger.built()[0]
    quarters = {q for q in affected_quarters(stored.db, client, changed) if first <= q <= Quarter.running()}
    reload_seats = any(changed[entity] for entity in SEAT_ENTITIES) and _have_seats_changed(stored, client)
    if quarters or also_fetched or reload_seats:
        return quarters, options.updated(reload_seats=reload_seats, cursor=cursors.propose(cursor))
    cursors.skip_to(cursor)
    return quarters, options


def _is_unfinished(settings: Settings, stored: Stored, lacks_reports: bool) -> bool:
    """Whether a first build has stored its votes and was then stopped."""
    if not stored.ledger.built():
        return False
    has_all_texts = stored.ledger.built(MOTION_TEXTS) and TEXTS_TO_COME not in stored.info
    if lacks_reports or not has_all_texts or not settings.warehouse.exists():
        return True
    with read_when_free(settings) as published:  # the last texts may be staged
        return TEXTS_TO_COME in read_info(published)


def _have_seats_changed(stored: Stored, client: Client) -> bool:
    return stored_seats(stored.db) != set(seat_periods(ODataSource(client).seats(), chamber_of(stored.info)))


def _other_work(settings: Settings, stored: Stored, reports: bool) -> str | None:
    if TEXTS_TO_COME in stored.info:
        return FETCHING_TEXTS
    if stored.ledger.stale(reports=reports) or (reports and stale_folders(settings, stored.ledger)):
        return "Rebuilding what is stale"
    if any(stored.info.get(name) != value for name, value in settings.remembering(stored.info).to_remember().items()):
        return "Storing changed settings"
    return "Publishing what is staged" if settings.staging.exists() else None


def _never_built(stored: Stored) -> set[Quarter]:
    """The real chamber's warehouse runs from its first quarter up to now."""
    if not (built := stored.ledger.built()):
        return set()
    return set(built[0].through(built[-1] if "demo" in stored.info else Quarter.running())).difference(built)


def _plan(stored: Stored, refetch: Iterable[Quarter], options: RunOptions, reason: str) -> Plan:
    """One run from the earliest quarter that needs work to the last, so that the chain follows."""
    refetch, built = sorted(refetch), stored.ledger.built()
    stale = [quarter for quarters in stored.ledger.stale(reports=False).values() for quarter in quarters]
    stale += quarters_with_missing_texts(stored.db) if TEXTS_TO_COME in stored.info else []
    last = max(refetch + built)
    first = min([*refetch, *stale, *(built if options.reload_seats else ()), last])
    return Plan(first, last, options.updated(refetch=list(map(str, refetch))), reason, min(refetch + built))


@contextmanager
def _stored(settings: Settings) -> Iterator[Stored]:
    with read_latest(settings) as db:
        settings.trust_endpoint()
        yield Stored(db, read_info(db), ledger_of(db, settings))
