"""On the recorded votes of 2022 to 2026, beside the baselines that come with them."""

import json
import sys
from pathlib import Path

from benchmarks.commands import read_commands
from benchmarks.kernels import geometry_cpu_seconds
from benchmarks.measuring import CORPUS_BUILD, SHARED, environment, measure, parliament, replay, report

# From stored votes and text vectors to stored neighbours, as one Dagster run on the lasting instance.
FROM_VOTES_TO_NEIGHBOURS = """
import dagster as dg
from parliament_assets.orchestration.assembly import build_definitions
from parliament_assets.orchestration.instance import open_instance
from parliament_assets.orchestration.partitions import range_tags
from parliament_assets.quarters import Quarter
from parliament_assets.settings import load_settings

names = "windows window_svd svd_vectors window_alignments fused_embeddings similarity_cache".split()
job = build_definitions(settings := load_settings(), "tables").resolve_job_def("tables")
job = job.get_subset(asset_selection=set(map(dg.AssetKey, names)), asset_check_selection=set())
job.execute_in_process(instance=open_instance(settings), tags=range_tags(Quarter(2022, 1), Quarter(2026, 2)))
"""


def build_and_read(folder: Path) -> None:
    """the build in both versions of the API, its scores, and every command on it"""
    with replay(SHARED / "corpus") as api:
        for version, url in (("v5", api.v5_url), ("v4", api.v4_url)):
            env = environment(folder / version, api_url=url)
            report(f"bare_pull.py, {version}", pull := measure(sys.executable, SHARED / "baseline/bare_pull.py", url))
            api.reset()
            build = parliament(env, *CORPUS_BUILD, "--tables-only")
            remark = f"{build.seconds / pull.seconds:.1f} times the pull; {api.stats()['requests']:,} requests"
            report(f"build --tables-only, {version}", build, remark)
            print("   ", measure(sys.executable, SHARED / "score.py", folder / version / "parliament.duckdb").stdout)
        report("SVD, alignment and fit", f"{geometry_cpu_seconds(folder / 'v4'):.2f} CPU s")
        report(
            "build, with topics, site and export", parliament(environment(folder / "all", api_url=url), *CORPUS_BUILD)
        )
        read_commands(environment(folder / "all", api_url=url), CORPUS_BUILD)
    print(measure(sys.executable, "-m", "benchmarks.site", folder / "all", "--motions", 60_000).stdout)


def with_latency(folder: Path) -> None:
    """the build with 50 ms for each request: until the votes can be read, and in all"""
    with replay(SHARED / "corpus") as api:
        pull = measure(sys.executable, SHARED / "baseline/bare_pull.py", api.v4_url)
        report("bare_pull.py without latency", pull)
    with replay(SHARED / "corpus", latency_ms=50) as api:
        build = parliament(environment(folder, api_url=api.v4_url), *CORPUS_BUILD, "--tables-only")
        remark = f"{build.seconds_to_output / pull.seconds:.1f} times that pull"
        report("all quarters published, and the compass printed", f"{build.seconds_to_output:.2f} s", remark)
        report("build --tables-only", build, f"{api.stats()['peak_concurrent']} requests at once")


def against_plain_recipe(folder: Path) -> None:
    """from stored votes and 2560-wide vectors to stored neighbours"""
    with replay(SHARED / "corpus") as api:
        env = environment(folder, api_url=api.v4_url, embedder="openai", embedding_url=api.embeddings_url)
        for label in ("build with the openai embedder", "the same build again"):
            api.reset()
            build = parliament(env, *CORPUS_BUILD, "--tables-only")
            report(label, build, f"{api.stats()['texts_embedded']:,} texts embedded")
    plain = measure(sys.executable, SHARED / "baseline/plain_recipe.py")
    plain = plain._replace(seconds=json.loads(plain.stdout)["seconds"])  # it leaves its own set-up out
    report("plain_recipe.py", plain)
    ours = measure(sys.executable, "-c", FROM_VOTES_TO_NEIGHBOURS, env=env)
    remark = f"{plain.seconds / ours.seconds:.1f} times faster, in {ours.megabytes / plain.megabytes:.0%} of its memory"
    report("through Dagster, as a whole process", ours, remark)
