"""The exact nearest rows of a matrix by inner product, from half of its symmetric product, a tile at a time."""

from collections.abc import Iterable
from itertools import combinations, product
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from parliament_assets.compass.geometry.choices import Indices
from parliament_assets.compass.geometry.unit_vectors import Matrix
from parliament_assets.progress import track

if TYPE_CHECKING:
    from scipy.sparse import csr_array

BLOCK = 1024
# A candidate is one sortable integer: its row in the block, its score with the best first, and its column.
COLUMN_BITS, SCORE_BITS = 22, 32
ROW_SHIFT = COLUMN_BITS + SCORE_BITS
GRID = 2048  # products are multiples of 2**-22, of which float32 holds all up to 4
LOWEST = np.finfo(np.float32).min


class Neighbours(NamedTuple):
    """One entry per pair, by row and then by rank."""

    rows: Indices
    columns: Indices
    ranks: Indices  # from 1
    scores: Matrix


def nearest(
    vectors: Matrix, count: int = 10, *, groups: Indices | None = None, sparse: "csr_array | None" = None
) -> Neighbours:
    """For each row the `count` others with the largest inner product; of equal ones, the first.

    Rows with one number in `groups` are never each other's neighbours. `sparse` holds more columns of the same rows.
    """
    groups = np.arange(len(vectors)) if groups is None else groups
    blocks = _blocks(vectors, sparse, count, groups)
    for block in blocks:  # its own tile sets a bar that few scores in the other tiles pass
        block.compare_within()
    _compare(combinations(blocks, 2), len(blocks) * (len(blocks) - 1) // 2)
    return _joined(block.result() for block in blocks)


def update_nearest(
    vectors: Matrix, count: int, known: Neighbours, stale: Indices, *, sparse: "csr_array | None" = None
) -> Neighbours:
    """What `nearest` gives, from comparing only the `stale` rows with all.

    Each other row must have its list in `known`: its nearest among some rows, which include all that are not stale.
    The inner products must be free of rounding, as they are after `exactly_summable`.
    """
    if 2 * len(stale) > len(vectors):
        return nearest(vectors, count, sparse=sparse)
    groups = np.arange(len(vectors))
    blocks = _blocks(vectors, sparse, count, groups)
    for block, start in zip(blocks, range(0, len(vectors), BLOCK), strict=False):
        part = slice(*np.searchsorted(known.rows, [start, start + BLOCK]))
        block.offer(known.rows[part] - start, known.columns[part], known.scores[part])
        block.result()
        block.bar[np.isin(block.members, stale)] = np.inf  # these get their lists in the blocks below
    parts = (stale[start : start + BLOCK] for start in range(0, len(stale), BLOCK))
    anew = [_Block(part, vectors[part], None if sparse is None else sparse[part], count, groups) for part in parts]
    for block in anew:
        block.compare_within()
    _compare(product(anew, blocks), len(anew) * len(blocks))
    found = _joined(block.result() for block in (*blocks, *anew))
    order = np.argsort(found.rows, kind="stable")
    return Neighbours(found.rows[order], found.columns[order], found.ranks[order], found.scores[order])


def exactly_summable(values: Matrix) -> Matrix:
    """Rounded in place, so that rows shorter than 2 have the same float32 product in any order of summing."""
    values *= GRID
    np.rint(values, out=values)
    values /= GRID
    return values


def _blocks(vectors: Matrix, sparse: "csr_array | None", count: int, groups: Indices) -> list["_Block"]:
    assert len(vectors) <= 1 << COLUMN_BITS
    rows = np.arange(len(vectors))
    parts = (slice(start, start + BLOCK) for start in range(0, max(len(vectors), 1), BLOCK))
    return [
        _Block(rows[part], vectors[part], None if sparse is None else sparse[part], count, groups) for part in parts
    ]


def _compare(pairs: Iterable[tuple["_Block", "_Block"]], count_pairs: int) -> None:
    space = np.empty(BLOCK * BLOCK, dtype=np.float32)
    for above, below in track(pairs, "Comparing motions", count_pairs):
        tile = above.scores(below, space[: len(above.members) * len(below.members)].reshape(len(above.members), -1))
        rows, columns = _where(tile >= above.bar[:, None])
        above.offer(rows, below.members[columns], tile[rows, columns])
        rows, columns = _where(tile >= below.bar)
        below.offer(columns, above.members[rows], tile[rows, columns])


def _joined(parts: Iterable[Neighbours]) -> Neighbours:
    return Neighbours(*map(np.concatenate, zip(*parts, strict=True)))


class _Block:
    """Some rows, their best candidates so far, and per row the score that a new candidate must reach."""

    def __init__(
        self, members: Indices, vectors: Matrix, sparse: "csr_array | None", count: int, groups: Indices
    ) -> None:
        self.members, self._vectors, self._sparse = members, vectors, sparse
        self._count, self._groups = count, groups
        self.bar = np.full(len(members), LOWEST)
        self._candidates = [np.empty(0, dtype=np.uint64)]
        self._by_column: csr_array | None = None

    def scores(self, other: "_Block", out: Matrix | None = None) -> Matrix:
        tile: Matrix = np.matmul(self._vectors, other._vectors.T, out=out)
        if self._sparse is not None and other._sparse is not None:
            if other._by_column is None:
                other._by_column = other._sparse.T.tocsr()
            more = self._sparse @ other._by_column
            starts = np.repeat(np.arange(len(tile)) * tile.shape[1], np.diff(more.indptr))
            np.add.at(tile.reshape(-1), starts + more.indices, more.data)
        return tile

    def compare_within(self) -> None:
        tile, groups = self.scores(self), self._groups[self.members]
        tile[groups[:, None] == groups] = LOWEST
        if len(tile) >= self._count:
            self.bar = np.partition(tile, -self._count, axis=1)[:, -self._count].copy()
        rows, columns = _where(tile >= self.bar[:, None])
        self.offer(rows, self.members[columns], tile[rows, columns])

    def offer(self, rows: Indices, columns: Indices, scores: Matrix) -> None:
        allowed = self._groups[self.members[rows]] != self._groups[columns]
        self._candidates.append(_pack(rows, columns, scores)[allowed])
        if sum(map(len, self._candidates)) > 2 * self._count * len(self.members):
            self.result()

    def result(self) -> Neighbours:
        """Also drops the candidates that lost or were offered twice, and raises the bar."""
        candidates = np.sort(np.concatenate(self._candidates))
        candidates = np.delete(candidates, np.flatnonzero(candidates[1:] == candidates[:-1]))
        rows, columns, scores = _unpack(candidates)
        ranks = ranks_within(rows)
        last, kept = ranks == self._count, ranks <= self._count
        self.bar[rows[last]] = scores[last]
        self._candidates = [candidates[kept]]
        return Neighbours(self.members[rows[kept]], columns[kept], ranks[kept], scores[kept])


def ranks_within(rows: Indices) -> Indices:
    """For sorted numbers, each one's place among its equals, from 1."""
    counts = np.bincount(rows)
    return np.arange(1, len(rows) + 1) - (np.cumsum(counts) - counts)[rows]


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
