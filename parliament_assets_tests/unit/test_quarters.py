import random
from datetime import date, timedelta

import pytest

from parliament_assets.errors import ParliamentError
from parliament_assets.orchestration.partitions import QUARTERS, key_of, quarter_of_key
from parliament_assets.quarters import FIRST_RECORDED, Quarter, spans


def test_each_day_lies_in_one_quarter_whose_label_reads_back():
    rng = random.Random(0)
    for _ in range(500):
        day, step = date(2008, 1, 1) + timedelta(rng.randrange(12_000)), rng.randrange(-40, 40)
        quarter = Quarter.of(day)
        assert (quarter - 1).last_day < quarter.first_day <= day <= quarter.last_day < (quarter + 1).first_day
        assert Quarter.parse(str(quarter)) == quarter_of_key(key_of(quarter)) == quarter + step - step
        assert len(quarter.through(quarter + step)) == max(step + 1, 0)


@pytest.mark.parametrize("label", ["2024-Q2", "2024Q2", " 2024 q2 "])
def test_a_quarter_may_be_written_loosely(label):
    assert Quarter.parse(label) == Quarter(2024, 2)


@pytest.mark.parametrize("label", ["", "2024", "2024-Q0", "2024-Q12", "24-Q1", "2024-04"])
def test_anything_else_is_refused(label):
    with pytest.raises(ParliamentError, match="is not a quarter"):
        Quarter.parse(label)


def test_runs_of_quarters_are_shortened():
    assert spans([Quarter(2024, 1), *Quarter(2022, 3).through(Quarter(2023, 1))]) == "2022-Q3 to 2023-Q1, 2024-Q1"


def test_the_partitions_run_from_the_first_votes_to_the_running_quarter():
    assert QUARTERS.get_partition_keys() == list(map(key_of, FIRST_RECORDED.through(Quarter.running())))
