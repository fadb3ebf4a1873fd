"""The exact nearest rows of a matrix by inner product, from half of its symmetric product, a tile at a time."""

from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from parliament_assets.compass.geometry.choices import Indices
from parliament_assets.compass.geometry.unit_vectors import Matrix
from parliament_assets.progress import track

BLOCK = 1024
# A candidate is one sortable integer: its row in the block, its score with the best first, and its column.
COLUMN_BITS, SCORE_BITS = 22, 32
ROW_SHIFT = COLUMN_BITS + SCORE_BITS
LOWEST = np.finfo(np.float32).min


class Neighbours(NamedTuple):
    """One entry per pair, by row and then by rank."""

    rows: Indices
    columns: Indices
    ranks: Indices  # from 1
    scores: Matrix


class _Rules(NamedTuple):
    length: int  # of a list
    groups: Indices
    eligible: NDArray[np.bool_]
    counts_once: NDArray[np.bool_]  # the column shares its place in a list with the rest of its group


def nearest(
    vectors: Matrix,
    count: int = 10,
    *,
    groups: Indices | None = None,
    once_per_group: bool = False,
    eligible: NDArray[np.bool_] | None = None,
) -> Neighbours:
    """For each row the `count` others with the largest inner product; of equal ones, the first.

    Rows with one number in `groups` are never each other's neighbours, and with `once_per_group` only a group's
    nearest row is listed. A row that is not `eligible` gets neighbours but is none.
    """
    total = len(vectors)
    assert total <= 1 << COLUMN_BITS
    groups = np.arange(total) if groups is None else np.unique(groups, return_inverse=True)[1]
    eligible = np.ones(total, dtype=bool) if eligible is None else eligible
    rules = _Rules(count, groups, eligible, (np.bincount(groups)[groups] > 1) & once_per_group)
    # A block's own tile comes first: it sets a bar that few scores in the other tiles pass.
    blocks = [_Block(vectors[start : start + BLOCK], start, rules) for start in range(0, max(total, 1), BLOCK)]
    space = np.empty(BLOCK * BLOCK, dtype=np.float32)
    pairs = len(blocks) * (len(blocks) - 1) // 2
    for above, below in track(combinations(blocks, 2), "Comparing motions", pairs):
        tile = space[: BLOCK * len(below.vectors)].reshape(BLOCK, -1)
        np.matmul(above.vectors, below.vectors.T, out=tile)
        rows, columns = _where(tile >= above.bar[:, None])
        above.offer(rows, below.start + columns, tile[rows, columns])
        rows, columns = _where(tile >= below.bar)
        below.offer(columns, above.start + rows, tile[rows, columns])
    return Neighbours(*map(np.concatenate, zip(*(block.result() for block in blocks), strict=True)))


class _Block:
    """Some rows, their best candidates so far, and per row the score that a new candidate must reach."""

    def __init__(self, vectors: Matrix, start: int, rules: _Rules) -> None:
        self.vectors, self.start, self._rules = vectors, start, rules
        self.bar = np.full(len(vectors), LOWEST)
        self._candidates: list[NDArray[np.uint64]] = []
        own = slice(start, start + len(vectors))
        tile = vectors @ vectors.T
        tile[rules.groups[own, None] == rules.groups[own]] = LOWEST
        certain = tile.compress(rules.eligible[own] & ~rules.counts_once[own], axis=1)
        if certain.shape[1] >= rules.length:
            certain.partition(-rules.length, axis=1)
            self.bar = certain[:, -rules.length].copy()
        rows, columns = _where(tile >= self.bar[:, None])
        self.offer(rows, start + columns, tile[rows, columns])

    def offer(self, rows: Indices, columns: Indices, scores: Matrix) -> None:
        groups = self._rules.groups
        allowed = self._rules.eligible[columns] & (groups[self.start + rows] != groups[columns])
        self._candidates.append(_pack(rows, columns, scores)[allowed])
        if sum(map(len, self._candidates)) > 2 * self._rules.length * len(self.vectors):
            self.result()

    def result(self) -> Neighbours:
        """Also drops the candidates that lost, and raises the bar."""
        candidates = np.sort(np.concatenate(self._candidates))
        rows, columns, _ = _unpack(candidates)
        grouped = np.flatnonzero(self._rules.counts_once[columns])
        _, firsts = np.unique(self._rules.groups[columns[grouped]] * BLOCK + rows[grouped], return_index=True)
        candidates = np.delete(candidates, np.delete(grouped, firsts))
        rows, columns, scores = _unpack(candidates)
        ranks = np.arange(1, len(rows) + 1) - np.searchsorted(rows, np.arange(len(self.vectors)))[rows]
        last, kept = ranks == self._rules.length, ranks <= self._rules.length
        self.bar[rows[last]] = scores[last]
        self._candidates = [candidates[kept]]
        return Neighbours(self.start + rows[kept], columns[kept], ranks[kept], scores[kept])


def _where(mask: NDArray[np.bool_]) -> tuple[Indices, Indices]:
    """As np.nonzero, which is ten times slower on a matrix."""
    return np.divmod(np.flatnonzero(mask), max(mask.shape[1], 1))


def _pack(rows: Indices, columns: Indices, scores: Matrix) -> NDArray[np.uint64]:
    order = _best_first((scores + 0).view(np.uint32)).astype(np.uint64)  # adding 0 turns -0 into 0
    packed: NDArray[np.uint64] = rows.astype(np.uint64) << ROW_SHIFT | order << COLUMN_BITS | columns.astype(np.uint64)
    return packed


def _unpack(candidates: NDArray[np.uint64]) -> tuple[Indices, Indices, Matrix]:
    scores = _best_first((candidates >> COLUMN_BITS).astype(np.uint32)).view(np.float32)
    return (candidates >> ROW_SHIFT).astype(np.intp), (candidates % (1 << COLUMN_BITS)).astype(np.intp), scores


def _best_first(bits: NDArray[np.uint32]) -> NDArray[np.uint32]:
    """Maps the bits of floats to integers in the opposite order, and back. Negative floats are in it already."""
    return np.where(bits >> 31, bits, bits ^ 0x7FFFFFFF)
