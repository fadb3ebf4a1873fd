import numpy as np
import pytest
from scipy.sparse import csr_array

from parliament_assets.similarity import neighbours


def by_brute_force(vectors, count, groups):
    for row, scores in enumerate(vectors @ vectors.T):
        others = [column for column in np.argsort(-scores, kind="stable") if groups[column] != groups[row]]
        for rank, column in enumerate(others[:count], 1):
            yield row, column, rank, scores[column]


@pytest.mark.parametrize("total", [0, 1, 2, 9, 32, 33, 150])
def test_the_tiles_find_what_brute_force_does_ties_included(monkeypatch, total):
    monkeypatch.setattr(neighbours, "BLOCK", 16)
    rng = np.random.default_rng(total)
    for count in (1, 3, 10):
        vectors = rng.integers(-2, 3, (total, 6)).astype(np.float32)  # whole numbers tie often, and exactly
        groups = rng.integers(0, 2 * total + 1, total)
        found = neighbours.nearest(vectors[:, :4], count, groups=groups, sparse=csr_array(vectors[:, 4:]))
        assert list(zip(*found, strict=True)) == list(by_brute_force(vectors, count, groups))


@pytest.mark.parametrize("total", [3, 33, 150])
def test_an_update_finds_what_brute_force_does(monkeypatch, total):
    monkeypatch.setattr(neighbours, "BLOCK", 16)
    rng = np.random.default_rng(total)
    vectors = rng.integers(-2, 3, (total, 6)).astype(np.float32)
    new, again = np.split(rng.permutation(total)[: total // 3], [total // 4])
    old = np.setdiff1d(np.arange(total), new)
    rows, columns, ranks, scores = neighbours.nearest(vectors[old], 5)
    kept = ~np.isin(old[rows], again)
    known = neighbours.Neighbours(old[rows][kept], old[columns][kept], ranks[kept], scores[kept])
    found = neighbours.update_nearest(
        vectors[:, :4], 5, known, np.union1d(new, again), sparse=csr_array(vectors[:, 4:])
    )
    assert list(zip(*found, strict=True)) == list(by_brute_force(vectors, 5, np.arange(total)))


def test_rounded_rows_have_one_product_in_any_order_of_summing():
    vectors = neighbours.exactly_summable(np.random.default_rng(0).normal(0, 0.02, (50, 2560)).astype(np.float32))
    assert np.array_equal(vectors @ vectors.T, vectors.astype(np.float64) @ vectors.astype(np.float64).T)


def test_a_bare_matrix_of_several_blocks():
    vectors = np.random.default_rng(0).integers(-99, 99, (2100, 16)).astype(np.float32)
    scores = vectors @ vectors.T
    np.fill_diagonal(scores, -np.inf)
    assert np.array_equal(neighbours.nearest(vectors).columns, np.argsort(-scores, kind="stable")[:, :10].ravel())
