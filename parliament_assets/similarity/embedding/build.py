"""Builds `text_model` and `embeddings`."""

import hashlib
import logging
from collections.abc import Sequence

import pyarrow as pa
from duckdb import DuckDBPyConnection

from parliament_assets.ingest.motion_texts import PENDING
from parliament_assets.quarters import Quarter
from parliament_assets.settings import Settings
from parliament_assets.similarity.embedding.embedder import chosen_embedder
from parliament_assets.similarity.embedding.hosted import check_endpoint
from parliament_assets.similarity.embedding.local import NAME_PREFIX
from parliament_assets.warehouse.vectors import to_column

log = logging.getLogger(__name__)
OUTGROWN = 1.5  # times the number of texts at the last fit
MAX_FITTED_TEXTS = 24_000
# The hash makes the sample, and its order, follow from the texts alone.
SAMPLE = """
    select text, min(dossier_title) as dossier_title
    from motion_texts left join motions using (motion_id)
    where text <> '' group by text order by md5_number(text) limit $1"""


def check_embedder(settings: Settings) -> None:
    """Raises if the chosen embedder cannot work, such as for want of a key. It sends no request."""
    if settings.embedder == "openai":
        check_endpoint(settings)


def embedding_model(db: DuckDBPyConnection, settings: Settings) -> str:
    """The model that new vectors would be of."""
    return chosen_embedder(db, settings).model


def build_text_model(db: DuckDBPyConnection, settings: Settings) -> dict[str, pa.Table]:
    """A new fit, or nothing if the stored model is to be kept."""
    if settings.embedder != "local":
        return {}
    [(count_texts, count_fitted)] = db.sql(
        "select count(*), (select count_texts from text_model limit 1) from motion_texts where text <> ''"
    ).fetchall()
    if not count_texts or count_texts < OUTGROWN * (count_fitted or 0):
        return {}
    from parliament_assets.similarity.embedding.fitting import fit_ngram_vectors  # loads SciPy

    sample = db.sql(SAMPLE, params=[MAX_FITTED_TEXTS]).fetchall()
    log.info("Fitting the text model on %d texts.", len(sample))
    ngrams, vectors = fit_ngram_vectors([text for text, _ in sample], [dossier for _, dossier in sample])
    model = NAME_PREFIX + hashlib.blake2b(vectors.data, digest_size=6).hexdigest()
    columns = {
        "ngram": ngrams,
        "vector": to_column(vectors),
        "model": pa.repeat(model, len(ngrams)),
        "count_texts": pa.repeat(count_texts, len(ngrams)),
    }
    return {"text_model": pa.table(columns)}


def build_embeddings(db: DuckDBPyConnection, settings: Settings, quarters: Sequence[Quarter]) -> dict[str, pa.Table]:
    texts = db.sql(
        """select motion_id, window_id, text, md5(text) as text_digest from motion_texts
        where list_contains($1, window_id) and text <> ''
            and not ($2 and body is null and problem is not distinct from $3)
        order by window_id, motion_id""",
        # A hosted embedder is not paid for a title whose text is on its way.
        params=[list(map(str, quarters)), settings.embedder != "local", PENDING],
    ).to_arrow_table()
    if not texts.num_rows:
        return {"embeddings": pa.table({})}
    embedder = chosen_embedder(db, settings)
    vectors = embedder.embed(texts["text"].to_pylist())
    rows = texts.drop_columns("text").append_column("model", pa.repeat(embedder.model, len(vectors)))
    rows, has_vector = rows.append_column("vector", to_column(vectors)), vectors.any(axis=1)
    return {"embeddings": rows if has_vector.all() else rows.filter(has_vector)}
