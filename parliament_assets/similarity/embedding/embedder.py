"""What the pipeline and the search ask of an embedder, and which one the settings choose."""

from collections.abc import Sequence
from typing import Protocol

from duckdb import DuckDBPyConnection

from parliament_assets.compass.geometry.unit_vectors import Matrix
from parliament_assets.errors import ParliamentError
from parliament_assets.settings import Settings
from parliament_assets.similarity.embedding.hosted import HostedEmbedder
from parliament_assets.similarity.embedding.local import NAME_PREFIX, LocalEmbedder


class Embedder(Protocol):
    model: str  # vectors can be compared only if this is the same

    def embed(self, texts: Sequence[str]) -> Matrix:
        """A row of unit length per text; zeros for a text that the model can make nothing of."""

    def embed_query(self, text: str) -> Matrix:
        """Likewise, the one row for what a user searches for."""


def chosen_embedder(db: DuckDBPyConnection, settings: Settings) -> Embedder:
    return LocalEmbedder(db) if settings.embedder == "local" else HostedEmbedder(settings, db)


def embedder_of(db: DuckDBPyConnection, settings: Settings, model: str) -> Embedder:
    """The one whose vectors can be compared with those that are stored. A hosted one is never used unasked."""
    embedder = LocalEmbedder(db) if model.startswith(NAME_PREFIX) else chosen_embedder(db, settings)
    if embedder.model != model:
        raise ParliamentError(
            f"The stored vectors are of {model}, not {embedder.model}. `parliament refresh` renews them."
        )
    return embedder
