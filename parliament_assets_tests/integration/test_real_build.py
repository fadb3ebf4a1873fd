"""The main job on recorded votes of 2022 to 2026, scored against figures that do not come from this project."""

import json
import subprocess
import sys

from parliament_assets.settings import Settings
from parliament_assets_tests.support.commands import parliament
from parliament_assets_tests.support.pipeline import assert_same_results, query

BUILD = ("build", "--from", "2022-Q1", "--to", "2026-Q2", "--tables-only")


def test_v4_and_v5_give_the_same_tables_and_good_scores(replay, shared, tmp_path):
    v4, v5 = Settings(data_dir=tmp_path / "v4"), Settings(data_dir=tmp_path / "v5")
    with replay(shared / "corpus") as api:
        printed = parliament(v4.data_dir, *BUILD, "--api-url", api.v4_url).stdout
        parliament(v5.data_dir, *BUILD, "--api-url", api.v5_url)
        assert api.stats()["peak_concurrent"] <= 4
    assert printed.index("PvdD") < printed.index("CDA") < printed.index("FVD")
    assert_same_results(v4, v5)

    scoring = subprocess.run([sys.executable, shared / "score.py", v5.warehouse], capture_output=True, check=True)
    score = json.loads(scoring.stdout)
    assert (score["motions"], score["tallies_right"], score["quarters"]) == (16_921, 16_921, 18)
    floors = {"party_points": 310, "r_mean": 0.93, "r_min": 0.89, "apre": 0.68, "text_precision": 0.36}
    assert {name: score[name] for name, floor in floors.items() if score[name] < floor} == {}
    assert query(v5, "select count(body) from motion_texts") == [(6_186,)]
    assert query(v5, "select max(members) from (select count(*) as members from mp_votes group by motion_id)") == [
        (150,)
    ]
