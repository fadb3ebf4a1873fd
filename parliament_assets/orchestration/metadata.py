"""What the UI shows of a table: its declared columns, and per materialization its rows and a few figures."""

from collections.abc import Sequence
from typing import Any

import dagster as dg

from parliament_assets import __version__
from parliament_assets.orchestration.partitions import key_of
from parliament_assets.orchestration.runs.run import Built, Run
from parliament_assets.quarters import Quarter
from parliament_assets.warehouse.schema import Table

# All quarters of a run share one data version, so by their contents Dagster would call current partitions unsynced.
# What is stale is the ledger's to say.
DATA_VERSION = dg.DataVersion("see the ledger")
# Each gives `window_id` (null for a table without quarters) and then the figures. A list of structs shows as a table.
FIGURES = {
    "motions": """
        select window_id, count(distinct date) as sittings, count_if(is_roll_call)::integer as roll_calls
        from motions group by window_id""",
    "motion_texts": """
        select window_id, count_if(source <> 'subject')::integer as official_texts, count(problem) as failed_files
        from motion_texts group by window_id""",
    "window_svd": """
        select window_id, status, reason, dimensions, count_contested as contested_votes,
            round(list_sum(explained_variance[:2]), 3) as variance_in_two_dimensions
        from windows""",
    # The compass does not exist yet, so the first dimension is shown with the right-wing parties positive.
    "svd_vectors": """
        with points as (
            select window_id, entity_id as party, vector[1]::double as x, vector[2]::double as y,
                if(sum(x * case side when 'left' then -1 when 'right' then 1 end) over () < 0, -1, 1) as flip
            from svd_vectors left join parties on party = entity_id where entity_type = 'party'
        )
        select window_id, dimensions, round(list_sum(explained_variance[:2]), 3) as variance_in_two_dimensions,
            list({'party': party, 'dimension 1': round(flip * x, 2), 'dimension 2': round(y, 2)} order by flip * x)
                as positions
        from points inner join windows using (window_id) group by all""",
    "window_alignments": """
        select window_id, status, anchor_window_id, len(anchors) as anchors, round(overlap, 2) as overlap,
            round(disparity, 4) as disparity, is_low_overlap, is_unusual
        from window_alignments""",
    "embeddings": "select window_id, any_value(model) as model from embeddings group by window_id",
    "fused_embeddings": """
        select window_id, max(svd_dims) as svd_dims, max(text_dims) as text_dims,
            count_if(not has_votes)::integer as without_vote_half, count_if(not has_text)::integer as without_text_half
        from internal.fused_embeddings group by window_id""",
    "party_positions": """
        select null, max(window_id) as latest_window,
            list({'party': party, 'seats': seats, 'x': round(x, 2), 'y': round(y, 2)} order by x) as positions
        from party_positions where window_id = (select max(window_id) from party_positions)""",
}


def definition_metadata(table: Table) -> dict[str, Any]:
    if not table.columns:
        return {}
    columns = [dg.TableColumn(*column) for column in table.columns]
    metadata: dict[str, Any] = {"dagster/column_schema": dg.TableSchema(columns), "key": ", ".join(table.key)}
    if table.query:
        metadata["sql"] = dg.MetadataValue.md(f"```sql\n{table.query}\n```")
    return metadata


def figures(run: Run, table: Table, quarters: Sequence[Quarter], built: Built | None) -> dict[Quarter | None, Any]:
    """Per quarter, since metadata on the output of a ranged run would be copied to each of its quarters."""
    found = _figures(run, table)
    if not table.is_quarterly:
        common = {
            "dagster/row_count": run.ledger.count_rows(table),
            "rebuilt": bool(built and table.name in built.rows),
        }
        return {None: common | {"query": f"select * from {table.name}"} | found.get(None, {})}
    return {
        quarter: {
            "quarter": str(quarter),
            "dagster/partition_row_count": run.ledger.count_rows(table, quarter),
            "rebuilt": bool(built and quarter in built.quarters),
            "query": f"select * from {table.name} where window_id = '{quarter}'",
        }
        | found.get(str(quarter), {})
        for quarter in quarters
    }


def materialization(table: Table, quarter: Quarter | None, metadata: dict[str, Any]) -> dg.AssetMaterialization:
    """For what a step built beyond its selection. It gets the tags of an output, without which it shows as unsynced."""
    tags = {"dagster/code_version": __version__, "dagster/data_version": DATA_VERSION.value}
    for name in table.inputs:
        tags |= {
            f"dagster/input_data_version/{name}": DATA_VERSION.value,
            f"dagster/input_event_pointer/{name}": "NULL",
        }
    return dg.AssetMaterialization(
        table.name, metadata=metadata, partition=key_of(quarter) if quarter else None, tags=tags
    )


def _figures(run: Run, table: Table) -> dict[str | None, dict[str, Any]]:
    if table.name not in FIGURES:
        return {}
    found = run.db.sql(FIGURES[table.name])
    return {
        window: {
            name: _shown(value) for name, value in zip(found.columns[1:], values, strict=True) if value is not None
        }
        for window, *values in found.fetchall()
    }


def _shown(value: object) -> object:
    return dg.MetadataValue.table([dg.TableRecord(row) for row in value]) if isinstance(value, list) else value
