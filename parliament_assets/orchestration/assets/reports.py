"""The topics. `--tables-only` leaves them out."""

from parliament_assets.orchestration.runs.run import Run
from parliament_assets.orchestration.table_assets import table_asset
from parliament_assets.quarters import Quarter
from parliament_assets.similarity.topics.build import build_topics
from parliament_assets.warehouse.tables.topics import MOTION_TOPICS, TOPIC_SUBJECTS, TOPICS
from parliament_assets.warehouse.writing import Rows


@table_asset(TOPICS, TOPIC_SUBJECTS, MOTION_TOPICS, group="topics")
def topics(run: Run, _: list[Quarter]) -> dict[str, Rows]:
    return build_topics(run.db, refit=run.options.refit_topics)
