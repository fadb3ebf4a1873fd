"""Every vector that was paid for, by model and text. It outlives crashes, rebuilds and a switch of embedder."""

import hashlib
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np

from parliament_assets.compass.geometry.unit_vectors import Matrix
from parliament_assets.warehouse.sqlite_cache import CacheLayout, CacheTable, Row, SqliteCache

STORED = np.dtype("<f4")
REFUSAL_SECONDS = 30 * 24 * 3600  # after which an endpoint may be asked again


def _has_unit_length(row: Row) -> bool:
    vector = row[-1]
    if not isinstance(vector, bytes) or len(vector) % STORED.itemsize:
        return False
    with np.errstate(all="ignore"):
        return bool(abs(np.linalg.norm(np.frombuffer(vector, STORED)) - 1) < 1e-4)


VECTORS = CacheTable("vectors", ("model", "digest", "vector"), 2, _has_unit_length)
REFUSALS = CacheTable("refusals", ("model", "digest", "host", "refused_at"), 3, lambda _: False)
LAYOUT = CacheLayout(
    "pragma page_size = 1024",  # with the default, a vector of 2560 floats would waste a sixth of the file
    (VECTORS, REFUSALS),
    "A lost vector is taken from the warehouse if that has it, and else is paid for again.",
)


class VectorCache:
    def __init__(self, rows: SqliteCache, model: str) -> None:
        self._rows, self._model = rows, model

    def width(self) -> int | None:
        """Of the vectors that this model gave before."""
        found = self._rows.get(VECTORS, self._model)
        return len(found[-1]) // STORED.itemsize if found else None

    def get(self, text: str) -> Matrix | None:
        found = self._rows.get(VECTORS, self._model, digest(text))
        return np.frombuffer(found[-1], STORED) if found else None

    def add(self, texts: Sequence[str], vectors: Matrix) -> None:
        pairs = zip(texts, vectors.astype(STORED), strict=True)
        self._rows.put(VECTORS, [(self._model, digest(text), vector.tobytes()) for text, vector in pairs])

    def was_refused(self, text: str, host: str) -> bool:
        found = self._rows.get(REFUSALS, self._model, digest(text), host)
        return found is not None and time.time() - found[-1] < REFUSAL_SECONDS

    def add_refusals(self, texts: Sequence[str], host: str) -> None:
        self._rows.put(REFUSALS, [(self._model, digest(text), host, int(time.time())) for text in texts])


def digest(text: str) -> bytes:
    return hashlib.blake2b(text.encode(), digest_size=16).digest()


@contextmanager
def open_cache(folder: Path, model: str, *, may_repair: bool = True) -> Iterator[VectorCache]:
    with closing(SqliteCache(folder / "embeddings.sqlite", LAYOUT, may_repair=may_repair)) as rows:
        yield VectorCache(rows, model)
