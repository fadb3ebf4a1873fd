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
RANGE_TAGS = ("dagster/asset_partition_range_start", "dagster/asset_partition_range_end")


def key_of(quarter: Quarter) -> str:
    return quarter.first_day.isoformat()


def quarter_of_key(key: str) -> Quarter:
    return Quarter.of(date.fromisoformat(key))


def range_tags(first: Quarter, last: Quarter) -> dict[str, str]:
    """The tags that make one run cover a range."""
    return dict(zip(RANGE_TAGS, map(key_of, (first, last)), strict=True))


def range_of(run: dg.DagsterRun) -> list[Quarter]:
    """Its first and last quarter, if it has a range."""
    return [quarter_of_key(run.tags[tag]) for tag in RANGE_TAGS if tag in run.tags]
