"""Quarters as Dagster partitions. A key is the quarter's first day, since Dagster's formats have no quarter code."""

from datetime import date

import dagster as dg

from parliament_assets.quarters import DUTCH_TIME, FIRST_RECORDED, Quarter

QUARTERS = dg.TimeWindowPartitionsDefinition(
    start=FIRST_RECORDED.first_day.isoformat(),
    fmt="%Y-%m-%d",
    cron_schedule="0 0 1 1,4,7,10 *",
    timezone=DUTCH_TIME.key,
    end_offset=1,  # the running quarter counts
)
# The key of a row's partition, for the IO manager's loads.
PARTITION_EXPR = "make_date(window_id[:4]::integer, 3 * window_id[-1]::integer - 2, 1)"


def key_of(quarter: Quarter) -> str:
    return quarter.first_day.isoformat()


def quarter_of_key(key: str) -> Quarter:
    return Quarter.of(date.fromisoformat(key))


def range_tags(first: Quarter, last: Quarter) -> dict[str, str]:
    """The tags that make one run cover a range."""
    return {"dagster/asset_partition_range_start": key_of(first), "dagster/asset_partition_range_end": key_of(last)}
