"""The `openai` embedder: any OpenAI-compatible endpoint, behind a cache so that no text is paid for twice."""

import logging
import sqlite3
from collections.abc import Sequence
from contextlib import closing, suppress
from typing import TYPE_CHECKING

import numpy as np
from duckdb import DuckDBPyConnection

from parliament_assets.compass.geometry.unit_vectors import Matrix
from parliament_assets.errors import ParliamentError
from parliament_assets.progress import track
from parliament_assets.settings import Settings
from parliament_assets.similarity.embedding.cache import VectorCache, open_cache
from parliament_assets.urls import web_url
from parliament_assets.warehouse.sqlite_cache import DamagedCache
from parliament_assets.warehouse.vectors import to_matrix

if TYPE_CHECKING:
    from parliament_assets.similarity.embedding.endpoint import EmbeddingEndpoint

log = logging.getLogger(__name__)
# Qwen3 is trained to see an instruction before a query, and none before a document.
QWEN_QUERY = "Instruct: Given a search query, retrieve the Dutch parliamentary motions that are about it\nQuery:"

# Else the first answer sets the width, and a wrong one would stay in the cache.
WIDTHS = {"qwen/qwen3-embedding-4b": 2560}
LOOPBACK = ("localhost", "127.0.0.1", "::1")  # what is sent there, without the key, stays on this machine
STORED = """
    from (select unnest($1::varchar[]) as text) inner join embeddings on text_digest = md5(text)
    where model = $2"""


class HostedEmbedder:
    """With `db`, a vector that the cache has lost is taken from the warehouse."""

    def __init__(self, settings: Settings, db: DuckDBPyConnection | None = None) -> None:
        self._settings, self._db = settings, db
        self.model = settings.embedding_model
        url = web_url(settings.embedding_url)
        self._host = url.netloc.rpartition("@")[2].lower() if url else ""  # without user:password@

    def embed(self, texts: Sequence[str]) -> Matrix:
        with open_cache(self._settings.cache_dir, self.model) as cache:
            found = {text: vector for text in dict.fromkeys(texts) if (vector := cache.get(text)) is not None}
            found |= self._restore([text for text in dict.fromkeys(texts) if text not in found], cache)
            missing = [text for text in dict.fromkeys(texts) if text not in found]
            if due := [text for text in missing if not cache.was_refused(text, self._host)]:
                log.info("Embedding %d texts with %s; the rest are cached.", len(due), self.model)
                found |= self._fetch(due, cache)
        nothing = np.zeros(len(next(iter(found.values()), ())) or 1, dtype=np.float32)
        if refused := sum(text not in found for text in texts):
            log.warning("Motions left without a text vector, since the embedder refuses their text: %d.", refused)
        return np.array([found.get(text, nothing) for text in texts], dtype=np.float32)

    def embed_query(self, text: str) -> Matrix:
        """A reader can do without the cache, and may not repair it."""
        query = QWEN_QUERY + text if "qwen3-embedding" in self.model.lower() else text
        width = WIDTHS.get(self.model)
        with open_cache(self._settings.cache_dir, self.model, may_repair=False) as cache:
            try:
                if (vector := cache.get(query)) is not None:
                    return vector.reshape(1, -1)
                width = cache.width() or width
            except DamagedCache as error:
                log.warning("%s The next run that embeds a text repairs it.", error)
            except (OSError, sqlite3.Error) as error:
                log.debug("The embedding cache cannot be read: %s", error)
            with closing(self._endpoint()) as endpoint:
                vectors = endpoint.vectors([query], width)
            if width:  # else this answer would set it for the motions too
                with suppress(DamagedCache, OSError, sqlite3.Error):
                    cache.add([query], vectors)
        return vectors

    def _restore(self, texts: list[str], cache: VectorCache) -> dict[str, Matrix]:
        params = [texts, self.model]
        # Asked without the vectors first: most texts that the cache lacks are new, and the vectors are gigabytes.
        if not (texts and self._db and self._db.execute(f"select 1 {STORED} limit 1", params).fetchall()):
            return {}
        stored = self._db.sql(f"select distinct on (text) text, vector {STORED}", params=params).to_arrow_table()
        restored, vectors = stored["text"].to_pylist(), to_matrix(stored["vector"])
        log.info("Took %d vectors that the cache lacks from the warehouse.", len(restored))
        cache.add(restored, vectors)
        return dict(zip(restored, vectors, strict=True))

    def _fetch(self, texts: list[str], cache: VectorCache) -> dict[str, Matrix]:
        from parliament_assets.similarity.embedding.refusals import Batches

        size, fetched = self._settings.embedding_batch_size, dict[str, Matrix]()
        starts = range(0, len(texts), size)
        with closing(self._endpoint()) as endpoint:
            batches = Batches(endpoint, cache, WIDTHS.get(self.model))
            for start in track(starts, "Embedding batches", len(starts)):
                for accepted, vectors in batches.fetch(texts[start : start + size]):
                    fetched.update(zip(accepted, vectors, strict=True))
            batches.finish()
        return fetched

    def _endpoint(self) -> "EmbeddingEndpoint":
        check_endpoint(self._settings)
        # This loads openai, which cached texts do not need.
        from parliament_assets.similarity.embedding.endpoint import EmbeddingEndpoint

        return EmbeddingEndpoint(self._settings, self._host, _api_key(self._settings))


def check_endpoint(settings: Settings) -> None:
    """Raises for what is sure to fail. It sends no request."""
    if not (url := web_url(settings.embedding_url)):
        raise ParliamentError("PARLIAMENT_EMBEDDING_URL is not a URL. Write it like http://localhost:11434/v1.")
    if not settings.is_endpoint_trusted and url.hostname not in LOOPBACK:
        raise ParliamentError(
            f"The warehouse names an embedder at {url.hostname}, which was not chosen in this data folder with this "
            "key. To use it, set PARLIAMENT_EMBEDDING_URL to the `embedding_url` in `warehouse_info`."
        )
    key = _api_key(settings)
    if not (key.isascii() and key.isprintable()):
        raise ParliamentError("OPENROUTER_API_KEY holds characters that no key has. Copy it again.")
    if not key and f".{url.hostname}".rstrip(".").endswith(".openrouter.ai"):
        raise ParliamentError(
            "The openai embedder needs a key for OpenRouter. Set OPENROUTER_API_KEY, point "
            "PARLIAMENT_EMBEDDING_URL at another endpoint, or set PARLIAMENT_EMBEDDER=local."
        )


def _api_key(settings: Settings) -> str:
    """None for an address that only the warehouse names."""
    return settings.api_key.get_secret_value().strip() if settings.api_key and settings.is_endpoint_trusted else ""
