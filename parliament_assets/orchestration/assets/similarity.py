"""From texts to vectors, their fusion with the votes, and the nearest motions."""

from parliament_assets.orchestration.runs.run import Built, Run
from parliament_assets.orchestration.table_assets import table_asset
from parliament_assets.quarters import Quarter
from parliament_assets.similarity.build import build_fused_embeddings, build_similarity_cache
from parliament_assets.similarity.embedding.build import build_embeddings, build_text_model, embedding_model
from parliament_assets.similarity.recurrence.reversals import build_reversals
from parliament_assets.similarity.relatives import build_relatives
from parliament_assets.warehouse.reading import read_info
from parliament_assets.warehouse.tables import records, similarity
from parliament_assets.warehouse.writing import Rows, write_info


@table_asset(similarity.TEXT_MODEL, group="similarity")
def text_model(run: Run, _: list[Quarter]) -> dict[str, Rows]:
    return build_text_model(run.db, run.settings)


@table_asset(similarity.EMBEDDINGS, group="similarity")
def embeddings(run: Run, quarters: list[Quarter]) -> Built:
    model = embedding_model(run.db, run.settings)
    if model != read_info(run.db).get("vectors_of"):  # vectors of different models never meet
        quarters = run.ledger.built(records.MOTION_TEXTS)
    rows = build_embeddings(run.db, run.settings, quarters)
    write_info(run.db, {"vectors_of": model})
    return Built(rows, quarters)


@table_asset(similarity.FUSED_EMBEDDINGS, group="similarity")
def fused_embeddings(run: Run, quarters: list[Quarter]) -> dict[str, Rows]:
    return build_fused_embeddings(run.db, run.settings, quarters)


@table_asset(similarity.SIMILARITY_CACHE, group="similarity")
def similarity_cache(run: Run, quarters: list[Quarter]) -> dict[str, Rows]:
    return build_similarity_cache(run.db, quarters)


@table_asset(
    similarity.RELATED_MOTIONS,
    similarity.TEXT_CALIBRATION,
    similarity.WORD_WEIGHTS,
    similarity.TEXT_NEIGHBOURS,
    similarity.RECURRENCES,
    group="similarity",
)
def related_motions(run: Run, _: list[Quarter]) -> dict[str, Rows]:
    return build_relatives(run.db)


@table_asset(similarity.REVERSALS, group="similarity")
def reversals(run: Run, _: list[Quarter]) -> dict[str, Rows]:
    return build_reversals(run.db)
