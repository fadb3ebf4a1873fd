import pytest

from parliament_assets.warehouse.lineage import tables_named


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("select * from a, b", "ab"),
        ("from main.a join internal.b using (x)", "ab"),
        ('select * from "A" where x in (select x from "b")', "ab"),
        ("select 'from a' /* join b */, extract(year from c) from d -- from a", "d"),
        ("from mine.a", ""),
        ("with a as (from b) select * from a", "b"),
        ("with a as (from a) select * from a", "a"),
        ("with a as (from b) select * from main.a", "ab"),
        ("select * from (with a as (select 1) from a), a as other", "a"),
        ("unpivot (from a union all from b) on x, y; from c where list_contains($windows, x)", "abc"),
    ],
)
def test_the_tables_that_a_select_reads(query, expected):
    assert "".join(tables_named(query, set("abcd"))) == expected


def test_a_select_that_cannot_be_parsed_is_quoted():
    with pytest.raises(ValueError, match=r"syntax error.*selct"):
        tables_named("selct 1 from a", {"a"})
