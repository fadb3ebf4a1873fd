"""Starts Dagster's webserver and daemon on this machine alone, and stops all of their processes again."""

import logging
import os
import signal
import socket
import subprocess
import sysconfig
from contextlib import suppress
from pathlib import Path

import psutil

from parliament_assets.errors import ParliamentError
from parliament_assets.orchestration.instance import fail_dead_runs, open_instance, prepare_instance
from parliament_assets.settings import PREFIX, Settings
from parliament_assets.warehouse.locks import Busy, run_lock

log = logging.getLogger(__name__)
HOST = "127.0.0.1"
LOCATION = ("--module-name", "parliament_assets.definitions", "--log-level", "warning")
SCRIPTS = Path(sysconfig.get_path("scripts"))  # of this environment, which need not be on the PATH
GRACE_SECONDS = 10


def serve(settings: Settings, port: int) -> None:
    """Until Ctrl-C or SIGTERM."""
    try:
        socket.create_server((HOST, port)).close()
    except OSError:
        raise ParliamentError(
            f"Port {port} is in use. Is the UI running already? Else choose one with --port."
        ) from None
    with suppress(Busy), run_lock(settings, wait=not (settings.dagster_home / "history").exists()):
        prepare_instance(settings)
    with open_instance(settings) as instance:
        fail_dead_runs(instance)
    # Set by hand, since a shell starts background jobs with SIGINT ignored, which children would inherit.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    environment = os.environ | {
        f"{PREFIX}DATA_DIR": str(settings.data_dir),
        f"{PREFIX}SITE_URL": settings.site_url or "",
        f"{PREFIX}GUIDE_IDS": settings.guide_ids or "",
        # After months offline, reading the changes takes longer than the minute that Dagster allows a sensor.
        "DAGSTER_SENSOR_GRPC_TIMEOUT_SECONDS": "3600",
        "DAGSTER_SCHEDULE_GRPC_TIMEOUT_SECONDS": "3600",
    }
    programs = {
        "webserver": ["--host", HOST, "--port", str(port), "--dagster-log-level", "warning"],
        "daemon": ["run"],
    }
    children = {
        name: psutil.Popen(
            [SCRIPTS / f"dagster-{name}", *options, *LOCATION], env=environment, stdin=subprocess.DEVNULL
        )
        for name, options in programs.items()
    }
    log.info("The UI is starting at http://%s:%d. Stop it with Ctrl-C.", HOST, port)
    if not settings.warehouse.exists():
        log.info("Nothing is built yet: materialize the job `everything`, or leave it to the nightly schedule.")
    family: set[psutil.Process] = set(children.values())
    try:
        while not (ended := [name for name, child in children.items() if child.poll() is not None]):
            # Noted as they come, since a process whose parent has ended can no longer be found from here.
            family = {process for process in family if process.is_running()}.union(psutil.Process().children(True))
            psutil.wait_procs(children.values(), timeout=1)
        raise ParliamentError(f"Dagster's {ended[0]} has stopped; its reason is above.")
    except KeyboardInterrupt:
        log.info("Stopping.")
    finally:
        _stop(family.union(psutil.Process().children(recursive=True)))


def _stop(processes: set[psutil.Process]) -> None:
    """A run that is cut short keeps its finished steps, and publishes nothing."""
    for end in (psutil.Process.terminate, psutil.Process.kill):
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                end(process)
        processes = set(psutil.wait_procs(processes, timeout=GRACE_SECONDS)[1])
