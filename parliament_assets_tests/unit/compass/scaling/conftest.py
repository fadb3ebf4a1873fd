import pytest

from parliament_assets.compass.scaling.coding import Coding
from parliament_assets.compass.scaling.columns import ColumnOptions
from parliament_assets.compass.scaling.reader import read_matrix


@pytest.fixture
def read(tmp_path):
    def read(content, coding=None, name="votes.csv", **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_matrix(path, coding or Coding(), ColumnOptions(**options))

    return read
