import gc
import importlib
import os
import shutil
from pathlib import Path

import pytest
from filelock import FileLock

from parliament_assets.settings import PREFIX, Settings
from parliament_assets.warehouse.reading import read_warehouse
from parliament_assets_tests.support.commands import NOWHERE, parliament
from parliament_assets_tests.support.recorded import Recorded, build_recorded
from parliament_assets_tests.support.stand_in import server

SHARED = Path(__file__).resolve().parents[2] / "shared"
MEMORY = Path("/dev/shm")


def pytest_configure():
    """Dagster syncs the disk for each event that it logs, which would be most of the time of these tests."""
    gc.set_threshold(100_000)  # as the command does
    if MEMORY.is_dir() and shutil.disk_usage(MEMORY).free > 8e9:
        os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", str(MEMORY))


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that share a slow fixture go to one worker, and the slowest go first, so that no worker ends up waiting."""
    for item in items:
        item.add_marker(pytest.mark.xdist_group(_group_of(item)))
    items.sort(
        key=lambda item: (
            item.path.name != "test_ui.py",
            "recorded" not in item.fixturenames,
            item.path.parent.name != "integration",
        )
    )


def _group_of(item):
    if item.path.name == "test_ui.py":  # these mostly wait, so they run side by side
        return item.originalname
    return "recorded" if "recorded" in item.fixturenames else f"{item.path.parent.name}.{item.path.stem}"


@pytest.fixture(scope="session", autouse=True)
def isolated_environment(tmp_path_factory):
    """No test sees the developer's settings or `.env`, and none can reach a real service."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith((PREFIX, "OPENROUTER_", "DAGSTER_"))]:
            patch.delenv(name)
        patch.setenv(f"{PREFIX}API_URL", NOWHERE)
        patch.setenv(f"{PREFIX}RETRY_SECONDS", "0.001")
        patch.setitem(Settings.model_config, "env_file", None)
        yield


@pytest.fixture(scope="session")
def shared():
    if not (SHARED / "replay").is_dir():
        pytest.skip("needs the folder `shared` beside the project, with recorded records and their replay server")
    return SHARED


@pytest.fixture(scope="session")
def build_once(tmp_path_factory):
    """Runs a builder for a named folder once, however many workers ask for it."""
    base = tmp_path_factory.getbasetemp()
    base = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base

    def folder(name, build):
        with FileLock(base / f"{name}.lock"):
            if not (base / f"{name}.done").exists():
                build(base / name)
                (base / f"{name}.done").touch()
        return base / name

    return folder


@pytest.fixture(scope="session")
def demo_settings(build_once):
    """The default demo chamber, built by the command itself."""
    return Settings(data_dir=build_once("demo", lambda folder: parliament(folder, "demo"))).for_demo()


@pytest.fixture(scope="session")
def demo_db(demo_settings):
    with read_warehouse(demo_settings.warehouse) as db:
        yield db


@pytest.fixture(scope="session")
def strict_replay(shared):
    """The server that comes with the recorded corpus. It refuses all that the real API is not known to take."""
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(shared)
        yield importlib.import_module("replay").running


@pytest.fixture(scope="session")
def replay(request):
    """`with replay(...) as api` serves on loopback: rows through our stand-in, a corpus folder through its server."""

    def running(*corpus, **options):
        return (request.getfixturevalue("strict_replay") if corpus else server.running)(*corpus, **options)

    return running


@pytest.fixture(scope="session")
def recorded(shared, replay, build_once):
    """The tables of both recorded corpora, built once: their `settings`, `score` and `claims`."""
    return Recorded(shared, build_once("recorded", lambda folder: build_recorded(shared, replay, folder)))
