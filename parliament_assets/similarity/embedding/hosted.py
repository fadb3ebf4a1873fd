"""The `openai` embedder: any OpenAI-compatible endpoint, behind a cache so that no text is paid for twice."""

import logging
from collections.abc import Sequence
from contextlib import closing

from parliament_assets.compass.geometry.unit_vectors import Matrix
from parliament_assets.errors import ParliamentError
from parliament_assets.progress import track
from parliament_assets.settings import Settings
from parliament_assets.similarity.embedding.cache import VectorCache, open_cache
from parliament_assets.urls import web_url

log = logging.getLogger(__name__)
# Qwen3 is trained to see an instruction before a query, and none before a document.
QWEN_QUERY = "Instruct: Given a search query, retrieve the Dutch parliamentary motions that are about it\nQuery:"

# Else the first answer sets the width, and a wrong one would stay in the cache.
WIDTHS = {"qwen/qwen3-embedding-4b": 2560}


class HostedEmbedder:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.model = settings.embedding_model

    def embed(self, texts: Sequence[str]) -> Matrix:
        with open_cache(self._settings.cache_dir, self.model) as cache:
            if missing := cache.missing(texts):
                log.info("Embedding %d texts with %s; the rest are cached.", len(missing), self.model)
                self._fetch(missing, cache)
            return cache.read(texts)

    def embed_query(self, text: str) -> Matrix:
        return self.embed([QWEN_QUERY + text if "qwen3-embedding" in self.model.lower() else text])

    def _fetch(self, texts: list[str], cache: VectorCache) -> None:
        check_endpoint(self._settings)
        from parliament_assets.similarity.embedding.endpoint import (
            Endpoint,  # loads openai, which cached texts do not need
        )

        size = self._settings.embedding_batch_size
        batches = [texts[start : start + size] for start in range(0, len(texts), size)]
        with closing(Endpoint(self._settings, _api_key(self._settings))) as endpoint:
            for batch in track(batches, "Embedding batches", len(batches)):
                cache.add(batch, endpoint.vectors(batch, cache.width() or WIDTHS.get(self.model)))


def check_endpoint(settings: Settings) -> None:
    """Raises for what is sure to fail. It sends no request."""
    if not (url := web_url(settings.embedding_url)):
        raise ParliamentError("PARLIAMENT_EMBEDDING_URL is not a URL. Write it like http://localhost:11434/v1.")
    key = _api_key(settings)
    if not (key.isascii() and key.isprintable()):
        raise ParliamentError("OPENROUTER_API_KEY holds characters that no key has. Copy it again.")
    if not key and f".{url.hostname}".rstrip(".").endswith(".openrouter.ai"):
        raise ParliamentError(
            "The openai embedder needs a key for OpenRouter. Set OPENROUTER_API_KEY, point "
            "PARLIAMENT_EMBEDDING_URL at another endpoint, or set PARLIAMENT_EMBEDDER=local."
        )


def _api_key(settings: Settings) -> str:
    return settings.api_key.get_secret_value().strip() if settings.api_key else ""
