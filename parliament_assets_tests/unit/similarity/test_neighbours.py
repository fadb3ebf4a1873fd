import numpy as np
import pytest

from parliament_assets.similarity import neighbours


def by_brute_force(vectors, count, groups, once_per_group, eligible):
    for row, scores in enumerate(vectors @ vectors.T):
        listed = {}
        for column in np.argsort(-scores, kind="stable"):
            if eligible[column] and groups[column] != groups[row]:
                listed.setdefault(groups[column] if once_per_group else column, column)
        for rank, column in enumerate(list(listed.values())[:count], 1):
            yield row, column, rank, scores[column]


@pytest.mark.parametrize("total", [0, 1, 2, 9, 32, 33, 150])
@pytest.mark.parametrize("once_per_group", [False, True])
def test_the_tiles_find_what_brute_force_does_ties_included(monkeypatch, total, once_per_group):
    monkeypatch.setattr(neighbours, "BLOCK", 16)
    rng = np.random.default_rng(total)
    for count in (1, 3, 10):
        vectors = rng.integers(-2, 3, (total, 4)).astype(np.float32)  # whole numbers tie often, and exactly
        groups, eligible = rng.integers(0, 2 * total + 1, total), rng.random(total) < 0.9
        found = neighbours.nearest(vectors, count, groups=groups, once_per_group=once_per_group, eligible=eligible)
        assert list(zip(*found, strict=True)) == list(by_brute_force(vectors, count, groups, once_per_group, eligible))


def test_a_bare_matrix_of_several_blocks():
    vectors = np.random.default_rng(0).integers(-99, 99, (2100, 16)).astype(np.float32)
    scores = vectors @ vectors.T
    np.fill_diagonal(scores, -np.inf)
    assert np.array_equal(neighbours.nearest(vectors).columns, np.argsort(-scores, kind="stable")[:, :10].ravel())
