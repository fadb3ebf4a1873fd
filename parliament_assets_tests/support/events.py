"""What Dagster says of a data folder."""

import dagster as dg

from parliament_assets.orchestration.instance import open_instance
from parliament_assets.orchestration.partitions import quarter_of_key


def materialized(settings, name):
    """By window, the metadata of the partition's latest materialization."""
    with open_instance(settings) as instance:
        records = instance.fetch_materializations(dg.AssetKey(name), limit=1000, ascending=True).records
    return {
        str(quarter_of_key(record.partition_key)): {
            key: entry.value for key, entry in record.asset_materialization.metadata.items()
        }
        for record in records
    }


def materialized_by_last_run(settings):
    with open_instance(settings) as instance:
        events = instance.all_logs(instance.get_runs(limit=1)[0].run_id, dg.DagsterEventType.ASSET_MATERIALIZATION)
    return {event.dagster_event.asset_key.to_user_string() for event in events}
