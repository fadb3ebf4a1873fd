"""What happens while nobody looks: new sittings, many refreshes, and kills."""

import random
import subprocess
from contextlib import suppress
from pathlib import Path

from benchmarks.measuring import CORPUS_BUILD, PARLIAMENT, SHARED, environment, megabytes, parliament, replay, report
from parliament_assets.demo.source import DemoSource
from parliament_assets.quarters import dutch_date
from parliament_assets.settings import Settings
from parliament_assets_tests.support.flat_records import flatten
from parliament_assets_tests.support.pipeline import assert_same_results, query

LAST_SITTING = "2026-06-30"
KILLS, REFRESHES = 20, 50


def new_sitting_in_corpus(folder: Path) -> None:
    """a refresh with nothing new, and with the corpus's last sitting"""
    with replay(SHARED / "corpus", until=LAST_SITTING) as api:
        env = environment(folder / "refreshed", api_url=api.v4_url)
        report("build --tables-only", build := parliament(env, "build", "--from", "2022-Q1", "--tables-only"))
        for label, happen in (("nothing new", dict), ("a new sitting", api.release), ("nothing new after it", dict)):
            happen()
            api.reset()
            run = parliament(env, "refresh", "--tables-only")
            remark = f"{run.seconds / build.seconds:.0%} of the build; {api.stats()['requests']} requests"
            report(f"refresh --tables-only, {label}", run, remark)
        parliament(environment(folder / "fresh", api_url=api.v4_url), *CORPUS_BUILD, "--tables-only")
    assert_same_results(Settings(data_dir=folder / "refreshed"), Settings(data_dir=folder / "fresh"))


def random_kills(folder: Path) -> None:
    """builds of three recorded quarters, each killed at a random moment and run again"""
    build, rng = ("build", "--from", "2024-Q1", "--to", "2024-Q3", "--tables-only"), random.Random(0)
    with replay(SHARED / "corpus") as api:
        whole = parliament(environment(folder / "whole", api_url=api.v4_url), *build)
        count_killed = attempt = 0
        while count_killed < KILLS:
            # Each second one hits a warehouse that has rows to lose.
            data_dir, attempt = folder / str(attempt // 2), attempt + 1
            env = environment(data_dir, api_url=api.v4_url)
            with subprocess.Popen(
                [*PARLIAMENT, *build], env=env, stdout=subprocess.PIPE, stderr=subprocess.PIPE
            ) as run:
                with suppress(subprocess.TimeoutExpired):
                    run.communicate(timeout=rng.uniform(0, whole.seconds))
                count_killed += run.poll() is None
                run.kill()
            if (data_dir / "parliament.duckdb").exists():
                assert_same_results(Settings(data_dir=data_dir), Settings(data_dir=folder / "whole"))
            parliament(env, *build)
            assert_same_results(Settings(data_dir=data_dir), Settings(data_dir=folder / "whole"))
    report("kills after which no row was lost or doubled", count_killed)


def generated_decade(folder: Path) -> None:
    """28,000 generated motions behind the API: a new sitting, and the size on disk with 2560-wide vectors"""
    source = DemoSource(motions=28_000, quarters=40)
    rows, links, resources = flatten(source)
    last_sitting = max(dutch_date(sitting["Datum"]) for sitting in rows["Activiteit"])
    build = ("build", "--from", source.quarters[0])
    with replay(rows=rows, links=links, resources=resources, until=str(last_sitting)) as api:
        env = environment(folder / "local", api_url=api.v4_url)
        report("build, to the finished site", whole := parliament(env, *build))
        api.release()
        run = parliament(env, "refresh")
        report(
            "refresh with a new sitting, to the finished site", run, f"{run.seconds / whole.seconds:.0%} of the build"
        )

        wide = Settings(data_dir=folder / "wide")
        env = environment(wide.data_dir, api_url=api.v4_url, embedder="openai", embedding_url=api.embeddings_url)
        report("build --tables-only, 2560 wide", parliament(env, *build, "--tables-only"))
        sizes = [megabytes(wide.warehouse, wide.cache_dir)]
        recent = query(wide, "select case_id from motions order by date desc limit 2000")
        for number, (case_id,) in enumerate(random.Random(0).sample(recent, REFRESHES)):
            api.upsert("Zaak", [{"Id": case_id, "Onderwerp": f"Motie over een ander onderwerp, nummer {number}"}])
            run = parliament(env, "refresh", "--tables-only")
            sizes.append(megabytes(wide.warehouse, wide.cache_dir))
        report("refresh --tables-only, 2560 wide", run)
        remark = f"at most {max(sizes):.0f}; each tenth: {', '.join(f'{size:.0f}' for size in sizes[::10])}"
        report(f"warehouse and caches over {REFRESHES} refreshes", f"{sizes[-1]:.0f} MB", remark)
