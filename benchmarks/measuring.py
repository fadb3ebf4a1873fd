"""Runs a process and reports its wall time and peak memory."""

import importlib
import json
import os
import subprocess
import sys
import time
from contextlib import AbstractContextManager
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

SHARED = Path(__file__).resolve().parents[2] / "shared"
CORPUS_BUILD = ("build", "--from", "2022-Q1", "--to", "2026-Q2")
PARLIAMENT = (sys.executable, "-m", "parliament_assets")
NOWHERE = "http://127.0.0.1:9"
# A child starts with its parent's peak memory, so a small process stands between this one and the command.
LAUNCHER = """
import json, resource, subprocess, sys, time
start, lines = time.perf_counter(), []
with subprocess.Popen(sys.argv[1:], stdout=subprocess.PIPE, encoding="utf-8") as command:
    lines = [(time.perf_counter() - start, line) for line in command.stdout]
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
print(json.dumps([time.perf_counter() - start, peak / 1e6, "".join(line for _, line in lines), lines and lines[0][0]]))
sys.exit(command.returncode)
"""


class Timing(NamedTuple):
    seconds: float
    megabytes: float
    stdout: str
    seconds_to_output: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:,.0f} MB"


def environment(data_dir: Path, **settings: object) -> dict[str, str]:
    chosen = {"data_dir": data_dir, "api_url": NOWHERE, "embedding_url": NOWHERE, "embedder": "local"} | settings
    return os.environ | {f"PARLIAMENT_{name}".upper(): str(value) for name, value in chosen.items()}


def measure(*command: object, env: dict[str, str] | None = None) -> Timing:
    launched = [sys.executable, "-S", "-c", LAUNCHER, *map(str, command)]
    done = subprocess.run(launched, env=env, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise RuntimeError(f"{command} failed:\n{done.stderr}")
    return Timing(*json.loads(done.stdout))


def parliament(env: dict[str, str], *arguments: object) -> Timing:
    return measure(*PARLIAMENT, *arguments, env=env)


def typical(env: dict[str, str], *arguments: object) -> Timing:
    """The median of three, for commands that take about a second."""
    runs = [parliament(env, *arguments) for _ in range(3)]
    return runs[0]._replace(seconds=median(run.seconds for run in runs))


def replay(*corpus: Path, **options: Any) -> AbstractContextManager[Any]:
    sys.path.append(str(SHARED))
    running: AbstractContextManager[Any] = importlib.import_module("replay").running(*corpus, **options)
    return running


def megabytes(*paths: Path) -> float:
    return sum(file.stat().st_size for path in paths for file in (path, *path.rglob("*")) if file.is_file()) / 1e6


def report_sitting(refresh: Timing, build: Timing, site: Path) -> None:
    """Just after that refresh has ended. It writes the export after the site."""
    to_site = refresh.seconds - (time.time() - (site / "index.html").stat().st_mtime)
    report("a new sitting, to the finished site", f"{to_site:.2f} s", f"{to_site / build.seconds:.0%} of the build")
    report("the same, with the export", refresh, f"{refresh.seconds / build.seconds:.0%} of the build")


def report(label: str, figure: object, remark: str = "") -> None:
    print(f"  {label:<58}{figure!s:>24}  {remark}".rstrip(), flush=True)
