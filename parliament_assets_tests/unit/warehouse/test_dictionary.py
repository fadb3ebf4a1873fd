from pathlib import Path

import pytest

from parliament_assets.warehouse.dictionary import dictionary
from parliament_assets.warehouse.tables import TABLES


def test_the_dictionary_is_current():
    page = Path(__file__).parents[3] / "docs" / "data-dictionary.md"
    remedy = "Run `python -m parliament_assets.warehouse.dictionary docs/data-dictionary.md`."
    assert page.read_text(encoding="utf-8") == dictionary(), remedy


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_every_table_and_column_is_described(table):
    assert table.description.startswith("One row per ")
    assert set(table.key) <= {column.name for column in table.columns}
    assert [column.name for column in table.columns if not column.description.endswith(".")] == []
