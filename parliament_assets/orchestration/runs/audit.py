"""The blocking checks, which stand between the staged tables and their readers."""

from parliament_assets.errors import ParliamentError
from parliament_assets.orchestration.runs.run import Run
from parliament_assets.warehouse.checks import CHECKS, Check, Failure, failing_windows, run_check
from parliament_assets.warehouse.ledger import Ledger
from parliament_assets.warehouse.tables import TABLES

BLOCKING = [check for check in CHECKS if check.is_blocking]


def audit(run: Run, check: Check) -> Failure | None:
    """What fails goes stale, so that the next run builds it again instead of failing on the same rows."""
    if failure := run_check(check, run.db):
        run.ledger.invalidate(TABLES[check.table], failing_windows(check, run.db))
    else:
        run.audited.add((check.table, check.name))
    return failure


def blocked(check: Check, failure: Failure) -> ParliamentError:
    return ParliamentError(
        f"Check {check.name} fails on {check.table}: {failure.summary}. Nothing is published; "
        "the next run builds those rows again."
    )


def audit_unpublished(run: Run) -> None:
    """An earlier run may have stored a table and ended before its checks, or failed them."""
    ledger = run.ledger
    published = run.staging.published and Ledger(run.staging.published, run.settings, run.chamber)
    for check in BLOCKING:
        table = TABLES[check.table]
        is_as_published = (
            published and table.name not in run.stored and published.entries(table) == ledger.entries(table)
        )
        if not is_as_published and (check.table, check.name) not in run.audited and (failure := audit(run, check)):
            raise blocked(check, failure)
