"""Every test that a refresh equals a fresh build rests on this comparison."""

from contextlib import nullcontext

import pytest

from parliament_assets.settings import Settings
from parliament_assets.warehouse.reading import sql_string
from parliament_assets_tests.support.comparing import assert_same_results
from parliament_assets_tests.support.warehouse import warehouse


def stored(folder, neighbours):
    listed = [
        {"motion_id": "m", "rank": rank, "neighbor_id": name, "score": score}
        for rank, (name, score) in enumerate(neighbours.items(), 1)
    ]
    folder.mkdir()
    settings = Settings(data_dir=folder)
    with warehouse(similarity_cache=listed) as db:
        db.execute(f"attach {sql_string(str(settings.warehouse))} as copy; copy from database memory to copy")
    return settings


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    return stored(tmp_path_factory.mktemp("comparing") / "expected", {"a": 0.9, "b": 0.9, "c": 0.7, "d": 0.5})


@pytest.mark.parametrize(
    ("neighbours", "is_same"),
    [
        ({"b": 0.9, "a": 0.900001, "c": 0.7, "e": 0.5}, True),
        ({"a": 0.9, "b": 0.9, "e": 0.7, "d": 0.5}, False),
        ({"a": 0.9, "b": 0.9, "c": 0.701, "d": 0.5}, False),
        ({"a": 0.9, "b": 0.9, "c": 0.7}, False),
    ],
)
def test_only_rounding_and_ties_may_differ(expected, tmp_path, neighbours, is_same):
    with nullcontext() if is_same else pytest.raises(AssertionError, match="similarity_cache: "):
        assert_same_results(stored(tmp_path / "found", neighbours), expected)
