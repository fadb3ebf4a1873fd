"""On fictional chambers, which need no server."""

from pathlib import Path

import dagster as dg

from benchmarks.commands import read_commands
from benchmarks.measuring import environment, megabytes, parliament, report
from parliament_assets.orchestration.instance import open_instance
from parliament_assets.settings import Settings


def first_demo(folder: Path) -> None:
    """the demo before anything is compiled, and again"""
    env = environment(folder / "data") | {"NUMBA_CACHE_DIR": str(folder / "numba")}
    for label in ("demo, the first time", "demo, the second time"):
        run = parliament(env, "demo")
        report(label, run, f"the compass after {run.seconds_to_output:.1f} s")


def ten_times_the_motions(folder: Path) -> None:
    """28,000 and 280,000 motions over 40 quarters, to the finished site"""
    seconds = []
    for motions in (28_000, 280_000):
        data_dir = folder / str(motions)
        run = parliament(environment(data_dir), "demo", "--motions", motions, "--quarters", 40)
        steps = _step_seconds(Settings(data_dir=data_dir).for_demo())
        seconds.append(run.seconds - steps["related_motions"])
        report(f"demo --motions {motions}", run, f"{megabytes(data_dir / 'demo/parliament.duckdb'):,.0f} MB stored")
        print(
            "   ", ", ".join(f"{step} {steps[step]:.1f} s" for step in sorted(steps, key=steps.get, reverse=True)[:9])
        )
        read_commands(environment(data_dir / "demo"))
    report("ten times the motions, the all-years search apart", f"{seconds[1] / seconds[0]:.1f} times the time")


def _step_seconds(settings: Settings) -> dict[str, float]:
    with open_instance(settings) as instance:
        steps = [
            step for run_id in instance.get_run_ids(dg.RunsFilter()) for step in instance.get_run_step_stats(run_id)
        ]
    return {step.step_key: step.end_time - step.start_time for step in steps}
