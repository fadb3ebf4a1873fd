"""The warehouse's checks as asset checks. They look at whole tables: Dagster keeps no result per partition."""

import logging
from collections.abc import Iterator, Sequence
from functools import cache

import dagster as dg

from parliament_assets.orchestration.resources import RUN, working
from parliament_assets.orchestration.runs.audit import BLOCKING, audit, blocked
from parliament_assets.warehouse.checks import CHECKS, Check, Failure, provide_state, run_check
from parliament_assets.warehouse.schema import Table

log = logging.getLogger(__name__)
ADVISORY = [check for check in CHECKS if not check.is_blocking]


def blocking_specs(tables: Sequence[Table]) -> list[dg.AssetCheckSpec]:
    """These run in the step of their table, so that a failure stops all that follows from it."""
    return [_spec(check) for check in _blocking(tables)]


def blocking_results(context: dg.AssetExecutionContext, tables: Sequence[Table]) -> Iterator[dg.AssetCheckResult]:
    for check in _blocking(tables):
        if _spec(check).key in context.selected_asset_check_keys:
            with working(context) as run:
                failure = audit(run, check)
            yield _result(check, failure)
            if failure:
                raise dg.Failure(str(blocked(check, failure)), allow_retries=False)


def _blocking(tables: Sequence[Table]) -> list[Check]:
    return [check for check in BLOCKING if check.table in {table.name for table in tables}]


@cache
def _spec(check: Check) -> dg.AssetCheckSpec:
    return dg.AssetCheckSpec(
        check.name,
        asset=check.table,
        description=check.description,
        additional_deps=check.also_reads,
        blocking=check.is_blocking,
    )


def _result(check: Check, failure: Failure | None) -> dg.AssetCheckResult:
    return dg.AssetCheckResult(
        passed=not failure,
        asset_key=check.table,
        check_name=check.name,
        severity=dg.AssetCheckSeverity.WARN if check.is_warning else dg.AssetCheckSeverity.ERROR,
        description=failure.summary if failure else None,
        metadata={"count": failure.total, "offenders": failure.offenders} if failure else {},
    )


# One step for all, since every step costs time in every run. It goes before publishing, which closes the staging copy.
@dg.multi_asset_check(
    specs=list(map(_spec, ADVISORY)), can_subset=True, required_resource_keys={RUN}, op_tags={"dagster/priority": 1}
)
def advisory_checks(context: dg.AssetCheckExecutionContext) -> Iterator[dg.AssetCheckResult]:
    selected = [check for check in ADVISORY if _spec(check).key in context.selected_asset_check_keys]
    with working(context) as run:
        provide_state(run.db, run.ledger, run.cursors.read_at())
        failures = {check: run_check(check, run.db) for check in selected}
    for check, failure in failures.items():
        if failure and not check.is_warning:
            log.error("Check %s fails on %s: %s.", check.name, check.table, failure.summary)
        yield _result(check, failure)
    if warning := [check.name for check, failure in failures.items() if failure and check.is_warning]:
        log.info("Checks that warn: %s. `parliament status` names the records.", ", ".join(warning))
