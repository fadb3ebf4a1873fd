"""Runs `parliament` as a user would: as a process of its own."""

import os
import subprocess
import sys
import time

NOWHERE = "http://127.0.0.1:9/OData/v5"  # the discard port, where nothing listens


def start(data_dir, *arguments, env=None, **options):
    data_dir.parent.mkdir(parents=True, exist_ok=True)
    return subprocess.Popen(
        [sys.executable, "-m", "parliament_assets", *map(str, arguments)],
        env=os.environ | {"PARLIAMENT_DATA_DIR": str(data_dir)} | (env or {}),
        cwd=data_dir.parent,
        encoding="utf-8",
        **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options,
    )


def parliament(data_dir, *arguments, env=None, succeeds=True, **options):
    """The finished process. Whether it succeeds or not, it may not show a traceback."""
    with start(data_dir, *arguments, env=env, **options) as process:
        try:
            stdout, stderr = process.communicate(timeout=400)
        finally:
            process.kill()
    assert (process.returncode == 0) == succeeds, stderr
    assert "Traceback" not in stderr, stderr
    return subprocess.CompletedProcess(process.args, process.returncode, stdout, stderr)


def wait_until(is_so, pause=0.005):
    deadline = time.monotonic() + 240
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(pause)
