"""What happens while nobody looks: new sittings, many refreshes, and kills."""

import random
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from benchmarks.measuring import PARLIAMENT, SHARED, environment, megabytes, parliament, replay, report, report_sitting
from parliament_assets.quarters import dutch_date
from parliament_assets.settings import Settings
from parliament_assets.sources.demo.source import DemoSource
from parliament_assets_tests.support.comparing import assert_same_results
from parliament_assets_tests.support.flat_records import flatten
from parliament_assets_tests.support.pipeline import query

LAST_SITTING = "2026-06-30"
KILLS, REFRESHES = 20, 50


def new_sitting_in_corpus(folder: Path) -> None:
    """a refresh with nothing new, and with the corpus's last sitting"""
    up_to_today = ("build", "--from", "2022-Q1", "--tables-only")  # as far as a refresh goes
    with replay(SHARED / "corpus", until=LAST_SITTING) as api:
        env = environment(folder / "refreshed", api_url=api.v4_url)
        report("build --tables-only", build := parliament(env, *up_to_today))
        for label, happen in (("nothing new", dict), ("a new sitting", api.release), ("nothing new after it", dict)):
            happen()
            api.reset()
            run = parliament(env, "refresh", "--tables-only")
            remark = f"{run.seconds / build.seconds:.0%} of the build; {api.stats()['requests']} requests"
            report(f"refresh --tables-only, {label}", run, remark)
        parliament(environment(folder / "fresh", api_url=api.v4_url), *up_to_today)
    assert_same_results(Settings(data_dir=folder / "refreshed"), Settings(data_dir=folder / "fresh"), may_lag=True)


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


def new_sitting_in_decade(folder: Path) -> None:
    """a new sitting among 28,000 generated motions, to the finished site"""
    with _generated_decade() as (api, build):
        env = environment(folder, api_url=api.v4_url)
        report("build", whole := parliament(env, *build))
        api.release()
        report_sitting(parliament(env, "refresh"), whole, folder / "site")


def size_on_disk(folder: Path) -> None:
    """28,000 generated motions with 2560-wide vectors, over many refreshes"""
    wide = Settings(data_dir=folder)
    with _generated_decade() as (api, build):
        env = environment(folder, api_url=api.v4_url, embedder="openai", embedding_url=api.embeddings_url)
        parliament(env, *build, "--tables-only")
        recent = query(wide, "select case_id from motions order by date desc, motion_id limit 2000")
        report("warehouse and caches after the build", f"{megabytes(wide.warehouse, wide.cache_dir):.0f} MB")
        for number, (case_id,) in enumerate(random.Random(0).sample(recent, REFRESHES), 1):
            api.upsert("Zaak", [{"Id": case_id, "Onderwerp": f"Motie over een ander onderwerp, nummer {number}"}])
            parliament(env, "refresh", "--tables-only")
            report(f"after refresh {number}", f"{megabytes(wide.warehouse, wide.cache_dir):.0f} MB")


@contextmanager
def _generated_decade() -> Iterator[tuple[Any, tuple[object, ...]]]:
    """The API with its last sitting held back, and the command that builds it."""
    source = DemoSource(motions=28_000, quarters=40)
    rows, links, resources = flatten(source)
    last_sitting = max(filter(None, (dutch_date(sitting["Datum"]) for sitting in rows["Activiteit"])))
    with replay(rows=rows, links=links, resources=resources, until=str(last_sitting)) as api:
        yield api, ("build", "--from", source.quarters[0])
