"""Which tables and quarters a run builds: what its options ask for, and what is stale."""

from collections.abc import Sequence

from parliament_assets.ingest.motion_texts import quarters_with_missing_texts
from parliament_assets.orchestration.runs.outputs import stale_folders
from parliament_assets.orchestration.runs.run import Run
from parliament_assets.quarters import Quarter
from parliament_assets.similarity.topics.lag import is_refit_due
from parliament_assets.warehouse.reading import TEXTS_TO_COME, read_info
from parliament_assets.warehouse.schema import Table
from parliament_assets.warehouse.tables import TABLES
from parliament_assets.warehouse.tables.records import MOTION_TEXTS, MOTIONS
from parliament_assets.warehouse.tables.topics import TOPICS


def quarters_due(run: Run, tables: Sequence[Table], selected: Sequence[Quarter] = ()) -> list[Quarter]:
    """Of quarterly tables that are built together, in a run over the `selected` quarters."""
    if run.options.refetch is None:
        return list(selected)
    due = {quarter for table in tables for quarter in run.ledger.stale_quarters(table)}
    due |= set(selected).difference(run.ledger.built(tables[0]))
    if run.options.force or run.is_to_fetch(tables[0]):
        due.update(map(Quarter.parse, run.options.refetch))
    if MOTION_TEXTS in tables and MOTION_TEXTS.name not in run.stored:
        if TEXTS_TO_COME in read_info(run.db):
            due.update(quarters_with_missing_texts(run.db) or run.ledger.built()[-1:])
        elif run.options.retry_texts != "none":
            due.update(quarters_with_missing_texts(run.db))
    is_chain = any(table.name in table.inputs for table in tables)
    return min(due).through(run.ledger.built(MOTIONS)[-1]) if due and is_chain else sorted(due)


def is_due(run: Run, tables: Sequence[Table]) -> bool:
    """Of tables without quarters that are built together."""
    if run.is_forced or any(run.is_to_fetch(table) or run.ledger.is_stale(table) for table in tables):
        return True
    return TOPICS in tables and run.options.refit_topics and TOPICS.name not in run.stored and is_refit_due(run.db)


def is_idle(run: Run) -> bool:
    """Whether nothing is left to build, publish or write."""
    if run.is_forced or run.staging.has_changes or stale_folders(run.settings, run.ledger):
        return False
    return not any((quarters_due if table.is_quarterly else is_due)(run, [table]) for table in TABLES.values())
