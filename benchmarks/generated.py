"""On fictional chambers, which need no server."""

import sys
from pathlib import Path

from benchmarks.commands import read_commands
from benchmarks.measuring import environment, measure, megabytes, parliament, report, report_sitting
from parliament_assets.orchestration.instance import open_instance
from parliament_assets.settings import Settings

# No server can hold 280,000 motions here, so the generator itself keeps its last sitting back.
WITHOUT_LAST_SITTING = """
from parliament_assets.cli import main
from parliament_assets.sources.demo.source import DemoSource

def decisions(source, quarter, generate=DemoSource.decisions):
    found = generate(source, quarter)
    days = [decision["Agendapunt"]["Activiteit"]["Datum"] for decision in found]
    held = max(days) if quarter == source.quarters[-1] else None
    return [decision for decision, day in zip(found, days) if day != held]

DemoSource.decisions = decisions
main()
"""
WITH_LAST_SITTING = """
from parliament_assets.cli import main
from parliament_assets.orchestration.runs import plans

def plan_refresh(settings, reports):
    upkeep = plans.plan_upkeep(settings)
    return upkeep._replace(first=upkeep.last, options=plans.TAKING_IN.updated(refetch=[str(upkeep.last)]))

plans.plan_refresh = plan_refresh
main()
"""


def first_demo(folder: Path) -> None:
    """the demo before anything is compiled, and again"""
    env = environment(folder / "data") | {"NUMBA_CACHE_DIR": str(folder / "numba")}
    for label in ("demo, the first time", "demo, the second time"):
        run = parliament(env, "demo")
        report(label, run, f"the compass after {run.seconds_to_output:.1f} s")


def ten_times_the_motions(folder: Path) -> None:
    """28,000 and 280,000 motions over 40 quarters, and then one more sitting, each to the finished site"""
    seconds = []
    for motions in (28_000, 280_000):
        env, settings = environment(folder / str(motions)), Settings(data_dir=folder / str(motions)).for_demo()
        demo = ("demo", "--motions", motions, "--quarters", 40)
        build = measure(sys.executable, "-c", WITHOUT_LAST_SITTING, *demo, env=env)
        report(f"demo --motions {motions}", build, f"{megabytes(settings.warehouse):,.0f} MB stored")
        seconds.append(build.seconds - _report_steps(settings, count_runs=2)["build_related_motions"])
        sitting = measure(sys.executable, "-c", WITH_LAST_SITTING, "refresh", "--data-dir", settings.data_dir, env=env)
        report_sitting(sitting, build, settings.site_dir)
        _report_steps(settings, count_runs=1)
        read_commands(environment(settings.data_dir))
    report("ten times the motions, the all-years search apart", f"{seconds[1] / seconds[0]:.1f} times the time")


def _report_steps(settings: Settings, count_runs: int) -> dict[str, float]:
    """The slowest steps of the latest runs."""
    with open_instance(settings) as instance:
        runs = instance.get_runs(limit=count_runs)
        steps = [step for run in runs for step in instance.get_run_step_stats(run.run_id)]
    seconds = {step.step_key: step.end_time - step.start_time for step in steps if step.end_time and step.start_time}
    slowest = sorted(seconds, key=seconds.__getitem__, reverse=True)[:12]
    print("   ", ", ".join(f"{step} {seconds[step]:.1f} s" for step in slowest))
    return seconds
