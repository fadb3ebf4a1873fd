"""The warehouse's checks as asset checks. They look at whole tables: Dagster keeps no result per partition."""

import logging
from collections.abc import Iterator

import dagster as dg

from parliament_assets.orchestration.resources import BENCH, guarded
from parliament_assets.runs.workbench import Workbench
from parliament_assets.warehouse.checks import CHECKS, Check, provide_state, run_check
from parliament_assets.warehouse.tables import TABLES

log = logging.getLogger(__name__)


def _asset_checks(name: str, checks: list[Check]) -> dg.AssetChecksDefinition:
    @dg.multi_asset_check(
        name=name,
        specs=[
            dg.AssetCheckSpec(
                check.name, asset=check.table, description=check.description, additional_deps=check.also_reads
            )
            for check in checks
        ],
        can_subset=True,
        required_resource_keys={BENCH},
    )
    def evaluate(context: dg.AssetCheckExecutionContext) -> Iterator[dg.AssetCheckResult]:
        bench: Workbench = context.resources.bench
        with guarded(bench, spoils=False):
            provide_state(bench.db, bench.ledger, bench.cursors.read_at(bench.orders.cursor_ticket))
        selected = {(key.asset_key.to_user_string(), key.name) for key in context.selected_asset_check_keys}
        for check in (check for check in checks if (check.table, check.name) in selected):
            with guarded(bench, spoils=False):
                failure = run_check(check, bench.db)
            if failure:
                log.warning("Check %s on %s: %s.", check.name, check.table, failure.summary)
            yield dg.AssetCheckResult(
                passed=not failure,
                asset_key=check.table,
                check_name=check.name,
                severity=dg.AssetCheckSeverity.WARN if check.is_warning else dg.AssetCheckSeverity.ERROR,
                description=failure and failure.summary,
                metadata={"count": failure.total, "offenders": failure.offenders} if failure else {},
            )

    return evaluate


# Two steps rather than one for each check, since every step costs time in every run.
asset_checks = [
    _asset_checks("table_checks", [check for check in CHECKS if not TABLES[check.table].is_report]),
    _asset_checks("report_checks", [check for check in CHECKS if TABLES[check.table].is_report]),
]
