"""Finds the texts that an endpoint refuses, so that they do not hold up the others."""

import logging
from collections.abc import Iterator

from parliament_assets.compass.geometry.unit_vectors import Matrix
from parliament_assets.errors import ParliamentError
from parliament_assets.similarity.embedding.cache import VectorCache
from parliament_assets.similarity.embedding.endpoint import EmbeddingEndpoint, Refusal

log = logging.getLogger(__name__)
HARMLESS_TEXT = "De Kamer gaat over tot de orde van de dag."  # an endpoint that refuses this refuses everything
# So many refusals in a row are the endpoint's fault. Fewer suffice if the model has never given a vector.
MOST_IN_A_ROW, MOST_AT_FIRST = 64, 8
WORDS_SHOWN = 12


class Batches:
    """Halves a batch that is refused, down to single texts. Call `finish` after the last."""

    def __init__(self, endpoint: EmbeddingEndpoint, cache: VectorCache, known_width: int | None) -> None:
        self._endpoint, self._cache, self._width = endpoint, cache, cache.width() or known_width
        self._most_in_a_row = MOST_IN_A_ROW if cache.width() else MOST_AT_FIRST
        self._in_a_row: dict[str, Refusal] = {}

    def fetch(self, texts: list[str], *, is_half: bool = False) -> Iterator[tuple[list[str], Matrix]]:
        """The texts that were accepted, with their vectors, which are in the cache by then."""
        try:
            vectors = self._endpoint.vectors(texts, self._width)
        except Refusal as refusal:
            if not is_half or len(texts) == 1:
                self._endpoint.vectors([HARMLESS_TEXT], self._width)
            if len(texts) == 1:
                self._refuse(texts[0], refusal)
            else:
                yield from self.fetch(texts[: len(texts) // 2], is_half=True)
                yield from self.fetch(texts[len(texts) // 2 :], is_half=True)
        else:
            self._cache.add(texts, vectors)
            self._width, self._most_in_a_row = vectors.shape[1], MOST_IN_A_ROW
            self.finish()
            yield texts, vectors

    def finish(self) -> None:
        """Remember the latest refusals, now that they are known to be about the texts."""
        if self._in_a_row:
            self._cache.add_refusals(list(self._in_a_row), self._endpoint.host)
        for text, refusal in self._in_a_row.items():
            log.warning('The embedder %s to the text "%s".', refusal.answer, " ".join(text.split()[:WORDS_SHOWN])[:120])
        self._in_a_row.clear()

    def _refuse(self, text: str, refusal: Refusal) -> None:
        self._in_a_row[text] = refusal
        if len(self._in_a_row) == self._most_in_a_row:
            raise ParliamentError(f"{len(self._in_a_row)} texts in a row were refused, each on its own. {refusal}")
