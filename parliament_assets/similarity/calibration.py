"""Puts the cosines of any embedder on one scale.

Models differ in how much all their vectors have in common, and in how far unrelated texts scatter. With both taken
out, `meaning` is 1 for equal texts and 0 at the level of chance, so one cut-off serves them all.
"""

from typing import NamedTuple, Self

import numpy as np
from duckdb import DuckDBPyConnection

from parliament_assets.compass.geometry.unit_vectors import Matrix, unit_rows
from parliament_assets.similarity.stored import read_text_vectors, text_model_of

SAMPLED_TEXTS, PAIRED_TEXTS = 4000, 500
FEWEST_TEXTS = 12  # the mean of fewer says more about them than about the model, so their lowest cosine serves
# Of a normal distribution a tenth lies this many median deviations above the median. The tenth itself would not do:
# in a small or narrow collection it consists of related texts.
TOP_TENTH = 1.9
HIGHEST_CHANCE = 0.9
SHORTEST = 1e-4  # squared; a vector that equals the mean has no direction of its own
SAMPLE = """
    select min(motion_id) from motion_texts semi join embeddings using (motion_id)
    group by text order by md5_number(text) limit $1"""


class Calibration(NamedTuple):
    mean: Matrix
    chance: float

    @classmethod
    def fit(cls, db: DuckDBPyConnection) -> Self:
        vectors = read_text_vectors(db, [row[0] for row in db.sql(SAMPLE, params=[SAMPLED_TEXTS]).fetchall()])
        is_few = len(vectors) < FEWEST_TEXTS
        mean = np.zeros(vectors.shape[1]) if is_few else vectors.mean(axis=0, dtype=np.float64)
        centred = unit_rows(vectors[:PAIRED_TEXTS] - mean)
        cosines = (centred @ centred.T)[np.triu_indices(len(centred), 1)] if len(centred) > 2 else np.zeros(1)
        middle = np.median(cosines)
        chance = cosines.min() if is_few else middle + TOP_TENTH * np.median(abs(cosines - middle))
        return cls(mean.astype(np.float32), float(np.float32(np.clip(chance, 0, HIGHEST_CHANCE))))

    @classmethod
    def read(cls, db: DuckDBPyConnection) -> Self:
        """That of the stored vectors. If none is stored for their model, it is fitted on the spot."""
        query = "select mean, chance from text_calibration where model = $1"
        stored = db.sql(query, params=[text_model_of(db)[0]]).fetchall()
        return cls(np.array(stored[0][0], dtype=np.float32), stored[0][1]) if stored else cls.fit(db)

    def along_mean(self, vectors: Matrix) -> Matrix:
        products: Matrix = np.einsum("ij,j->i", vectors, self.mean)  # unlike @, the same for a row in any company
        return products

    def compare(self, vectors: Matrix, one: Matrix) -> tuple[Matrix, Matrix]:
        """The plain cosine and the `meaning` of each row with that one vector."""
        cosines = vectors @ one
        return cosines, self.meaning(cosines, self.along_mean(vectors), self.along_mean(one[None]))

    def meaning(self, cosines: Matrix, along: Matrix, other_along: Matrix) -> Matrix:
        """From the plain cosines of pairs of unit vectors, and each side's `along_mean`."""
        square = self.mean @ self.mean
        lengths = np.sqrt((1 - 2 * along + square).clip(SHORTEST) * (1 - 2 * other_along + square).clip(SHORTEST))
        centred = ((cosines - along - other_along + square) / lengths).clip(-1, 1)
        meaning: Matrix = (centred - self.chance) / (1 - self.chance)
        return meaning
