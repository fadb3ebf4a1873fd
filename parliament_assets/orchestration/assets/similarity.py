"""From texts to vectors, their fusion with the votes, and the nearest motions."""

from parliament_assets.embedding.build import build_embeddings, build_text_model, embedding_model
from parliament_assets.orchestration.table_assets import Widened, table_asset
from parliament_assets.quarters import Quarter
from parliament_assets.runs.workbench import Workbench
from parliament_assets.settings import REMEMBERED
from parliament_assets.similarity.build import build_fused_embeddings, build_related_motions, build_similarity_cache
from parliament_assets.warehouse.reading import read_facts
from parliament_assets.warehouse.tables import records, similarity
from parliament_assets.warehouse.writing import Rows, write_facts


@table_asset(similarity.TEXT_MODEL, group="similarity")
def text_model(bench: Workbench, _: list[Quarter]) -> dict[str, Rows]:
    return build_text_model(bench.db, bench.settings)


# Optional: the vote geometry does not wait for a hosted embedder that is down or out of credit.
@table_asset(similarity.EMBEDDINGS, group="similarity", is_optional=True)
def embeddings(bench: Workbench, quarters: list[Quarter]) -> Widened:
    model = embedding_model(bench.db, bench.settings)
    if model != read_facts(bench.db).get("vectors_of"):  # vectors of different models never meet
        quarters = bench.ledger.built(records.MOTION_TEXTS)
    rows = build_embeddings(bench.db, bench.settings, quarters)
    write_facts(bench.db, {"vectors_of": model} | {name: getattr(bench.settings, name) for name in REMEMBERED})
    return Widened(rows, quarters)


@table_asset(similarity.FUSED_EMBEDDINGS, group="similarity")
def fused_embeddings(bench: Workbench, quarters: list[Quarter]) -> dict[str, Rows]:
    return build_fused_embeddings(bench.db, bench.settings, quarters)


@table_asset(similarity.SIMILARITY_CACHE, group="similarity")
def similarity_cache(bench: Workbench, quarters: list[Quarter]) -> dict[str, Rows]:
    return build_similarity_cache(bench.db, quarters)


@table_asset(similarity.RELATED_MOTIONS, group="similarity")
def related_motions(bench: Workbench, _: list[Quarter]) -> dict[str, Rows]:
    return build_related_motions(bench.db)
