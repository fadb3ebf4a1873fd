"""The warehouse's checks as asset checks. They look at whole tables: Dagster keeps no result per partition."""

import logging
from collections.abc import Iterator

import dagster as dg

from parliament_assets.orchestration.resources import RUN, guarded
from parliament_assets.orchestration.runs.run import Run
from parliament_assets.warehouse.checks import CHECKS, Check, provide_state, run_check

log = logging.getLogger(__name__)


def _spec(check: Check) -> dg.AssetCheckSpec:
    return dg.AssetCheckSpec(
        check.name, asset=check.table, description=check.description, additional_deps=check.also_reads
    )


# One step for all, since every step costs time in every run.
@dg.multi_asset_check(specs=list(map(_spec, CHECKS)), can_subset=True, required_resource_keys={RUN})
def table_checks(context: dg.AssetCheckExecutionContext) -> Iterator[dg.AssetCheckResult]:
    run: Run = context.resources.run
    selected = [check for check in CHECKS if _spec(check).key in context.selected_asset_check_keys]
    with guarded(run, spoils=False):
        provide_state(run.db, run.ledger, run.cursors.read_at(run.options.cursor_ticket))
        failures = [run_check(check, run.db) for check in selected]
    for check, failure in zip(selected, failures, strict=True):
        if failure and not check.is_warning:
            log.error("Check %s fails on %s: %s.", check.name, check.table, failure.summary)
        yield dg.AssetCheckResult(
            passed=not failure,
            asset_key=check.table,
            check_name=check.name,
            severity=dg.AssetCheckSeverity.WARN if check.is_warning else dg.AssetCheckSeverity.ERROR,
            description=failure.summary if failure else None,
            metadata={"count": failure.total, "offenders": failure.offenders} if failure else {},
        )
    if warning := [
        check.name for check, failure in zip(selected, failures, strict=True) if failure and check.is_warning
    ]:
        log.info("Checks that warn: %s. `parliament status` names the records.", ", ".join(warning))
