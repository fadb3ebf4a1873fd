import shutil

import dagster as dg
import pytest

from parliament_assets.settings import Settings
from parliament_assets_tests.support.kamer import QUARTERS, Kamer, small_chamber
from parliament_assets_tests.support.loading import Q1, load_from
from parliament_assets_tests.support.pipeline import build

HISTORY = {
    name: getattr(dg.DagsterInstance, name) for name in ("handle_new_event", "get_asset_records", "fetch_observations")
}
NO_RECORDS = dg.EventRecordsResult([], "", False)
DETAILS = ("ASSET_", "STEP_OUTPUT", "HANDLED_OUTPUT")


@pytest.fixture
def kamer():
    return Kamer()


@pytest.fixture
def load(replay, kamer, tmp_path):
    """Reads a quarter of what the test has written into `kamer`."""

    def loaded(quarter=Q1):
        with replay(**kamer.served()) as api:
            return load_from(api.v4_url, tmp_path, quarter)

    return loaded


@pytest.fixture(autouse=True)
def brief_history(request, monkeypatch):
    """Logging each partition and looking it up is most of a small run's time, so only `history` tests get that."""

    def handle_new_event(instance, event, **options):
        if not str(event.dagster_event_type).startswith(tuple(f"DagsterEventType.{name}" for name in DETAILS)):
            HISTORY["handle_new_event"](instance, event, **options)

    if not request.node.get_closest_marker("history"):
        monkeypatch.setattr(dg.DagsterInstance, "handle_new_event", handle_new_event)
        monkeypatch.setattr(dg.DagsterInstance, "get_asset_records", lambda *_: [])
        monkeypatch.setattr(dg.DagsterInstance, "fetch_observations", lambda *_, **__: NO_RECORDS)


@pytest.fixture
def api(replay):
    with replay(**small_chamber().served()) as running:
        yield running


@pytest.fixture
def fresh(api, tmp_path):
    """Settings for an empty data folder, with the small chamber as its source."""
    return Settings(data_dir=tmp_path / "fresh", api_url=api.v5_url)


@pytest.fixture
def built(replay, api, build_once, tmp_path):
    """A data folder of its own, built from the small chamber up to the running quarter."""

    def build_template(folder):
        with replay(**small_chamber().served()) as source, pytest.MonkeyPatch.context() as patch:
            for name, method in HISTORY.items():
                patch.setattr(dg.DagsterInstance, name, method)
            build(Settings(data_dir=folder, api_url=source.v4_url), QUARTERS[0], QUARTERS[-1] + 1)

    shutil.copytree(build_once("small", build_template), tmp_path / "built")
    return Settings(data_dir=tmp_path / "built", api_url=api.v4_url)
