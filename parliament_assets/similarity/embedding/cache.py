"""Every vector that was paid for, by model and text. It outlives crashes, rebuilds and a switch of embedder."""

import hashlib
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np

from parliament_assets.compass.geometry.unit_vectors import Matrix
from parliament_assets.errors import ParliamentError

STORED = np.dtype("<f4")
# With the default page size, a vector of 2560 floats would waste a sixth of the file.
SCHEMA = """
    pragma page_size = 1024;
    create table if not exists vectors (model text, digest blob, vector blob, unique (model, digest));
"""


class VectorCache:
    def __init__(self, connection: sqlite3.Connection, model: str) -> None:
        self._connection, self._model = connection, model

    def width(self) -> int | None:
        """Of the vectors that this model gave before."""
        query = "select length(vector) from vectors where model = ? limit 1"
        found = self._connection.execute(query, [self._model]).fetchone()
        return found[0] // STORED.itemsize if found else None

    def missing(self, texts: Sequence[str]) -> list[str]:
        """Each once."""
        query = "select 1 from vectors where model = ? and digest = ?"
        return [
            text for text in dict.fromkeys(texts) if not self._connection.execute(query, self._key(text)).fetchone()
        ]

    def read(self, texts: Sequence[str]) -> Matrix:
        vectors = np.empty((len(texts), self.width() or 0), dtype=np.float32)
        query = "select vector from vectors where model = ? and digest = ?"
        for row, text in enumerate(texts):
            vectors[row] = np.frombuffer(self._connection.execute(query, self._key(text)).fetchone()[0], STORED)
        return vectors

    def add(self, texts: Sequence[str], vectors: Matrix) -> None:
        """Committed when this returns."""
        rows = [(*self._key(text), row.tobytes()) for text, row in zip(texts, vectors.astype(STORED), strict=True)]
        with self._connection:
            self._connection.executemany("insert or ignore into vectors values (?, ?, ?)", rows)

    def _key(self, text: str) -> tuple[str, bytes]:
        return self._model, hashlib.blake2b(text.encode(), digest_size=16).digest()


@contextmanager
def open_cache(folder: Path, model: str) -> Iterator[VectorCache]:
    path = folder / "embeddings.sqlite"
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with closing(sqlite3.connect(path, timeout=30)) as connection:
            connection.executescript(SCHEMA)
            yield VectorCache(connection, model)
    except sqlite3.Error as error:
        raise ParliamentError(f"The embedding cache {path} cannot be used: {error}.") from None
