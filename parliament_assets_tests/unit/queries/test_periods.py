import random
from datetime import date

import pytest

from parliament_assets.errors import ParliamentError
from parliament_assets.quarters import today
from parliament_assets.queries.periods import parse_period
from parliament_assets_tests.support.warehouse import warehouse


@pytest.fixture(scope="module")
def db():
    return warehouse(
        cabinet_parties=[
            {"cabinet": "Rutte IV", "party": "A", "first_day": date(2022, 1, 10), "last_day": date(2024, 7, 1)},
            {"cabinet": "Schoof", "party": "A", "first_day": date(2024, 7, 2), "last_day": date(2025, 6, 2)},
            {"cabinet": "Schoof", "party": "B", "first_day": date(2024, 7, 2)},
        ]
    )


@pytest.mark.parametrize(
    ("text", "label", "first", "last"),
    [
        (" 2025q2 ", "2025-Q2", "2025-04-01", "2025-06-30"),
        ("2024", "2024", "2024-01-01", "2024-12-31"),
        ("2024-2", "2024-02", "2024-02-01", "2024-02-29"),
        ("2024-07-02", "2024-07-02", "2024-07-02", "2024-07-02"),
        ("kabinet-rutte iv", "Rutte IV", "2022-01-10", "2024-07-01"),
        ("SCHOOF", "Schoof", "2024-07-02", str(today())),
        ("2024-07-02..2025-06-02", "2024-07-02..2025-06-02", "2024-07-02", "2025-06-02"),
        ("2023 .. 2024-Q1", "2023..2024-Q1", "2023-01-01", "2024-03-31"),
        ("2025-06-03..", "2025-06-03..", "2025-06-03", str(today())),
        ("..2023", "..2023", "2008-07-01", "2023-12-31"),
    ],
)
def test_periods(db, text, label, first, last):
    assert tuple(map(str, parse_period(db, text))) == (label, first, last)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("2024-Q5", "is not a period"),
        ("", "is not a period"),
        ("..", "is not a period"),
        ("Rutte", "The cabinets are Rutte IV, Schoof"),
        ("2023-02-29", "not in the calendar"),
        ("2023-00", "not in the calendar"),
        ("2025..2024", "ends before it starts"),
    ],
)
def test_a_bad_period_gets_a_message(db, text, message):
    with pytest.raises(ParliamentError, match=message):
        parse_period(db, text)


def test_any_text_gives_a_period_in_order_or_a_message(db):
    rng = random.Random(0)
    for _ in range(200):
        text = "".join(
            rng.choices(
                ["2024", "1999", "2999", "-", "..", "Q", "0", "1", "13", "31", " ", "schoof"], k=rng.randint(1, 5)
            )
        )
        try:
            period = parse_period(db, text)
        except ParliamentError:
            continue
        assert period.first_day <= period.last_day
