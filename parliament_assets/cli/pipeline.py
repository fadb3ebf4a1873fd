"""The commands that run the pipeline."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from parliament_assets.cli.compass import print_compass
from parliament_assets.cli.options import DataDir, Demo, open_warehouse
from parliament_assets.cli.output import note

if TYPE_CHECKING:
    from parliament_assets.orchestration.runs.options import Plan
    from parliament_assets.settings import Settings

log = logging.getLogger(__name__)
commands = typer.Typer()
TablesOnly = Annotated[bool, typer.Option("--tables-only", help="Leave out the topics, the site and the export.")]
OpenSite = Annotated[bool, typer.Option("--open", help="Show the site in a browser.")]
ApiUrl = Annotated[str | None, typer.Option(help="The OData API, v4 or v5.", show_default="the Tweede Kamer's")]
SiteUrl = Annotated[
    str | None,
    typer.Option(
        help="Where the site is published, for the links in its feed; `none` for relative links.",
        show_default="PARLIAMENT_SITE_URL, else the last one given",
    ),
]
GuideIds = Annotated[
    str | None,
    typer.Option(
        help="The votes of the voting guide: a file, or case numbers with commas; `none` for the default choice.",
        show_default="PARLIAMENT_GUIDE_IDS, else the last one given",
    ),
]


class EmbedderChoice(StrEnum):
    local = "local"
    openai = "openai"


@commands.command()
def demo(
    motions: Annotated[int | None, typer.Option(help="Votes to generate.", show_default="3,000")] = None,
    quarters: Annotated[int | None, typer.Option(help="Quarters to spread them over.", show_default="12")] = None,
    seed: Annotated[int, typer.Option(min=0, help="Another seed gives another chamber.")] = 0,
    tables_only: TablesOnly = False,
    open_site: OpenSite = False,
    site_url: SiteUrl = None,
    guide_ids: GuideIds = None,
    data_dir: DataDir = None,
) -> None:
    """Build everything for a fictional chamber, offline."""
    from parliament_assets.orchestration.runs.plans import plan_demo
    from parliament_assets.settings import load_settings
    from parliament_assets.sources.demo.source import DEFAULT_MOTIONS, DEFAULT_QUARTERS

    settings = load_settings(data_dir=data_dir, site_url=site_url, guide_ids=guide_ids).for_demo()
    size = (DEFAULT_MOTIONS if motions is None else motions, seed, DEFAULT_QUARTERS if quarters is None else quarters)
    with _running(settings):
        _carry_out(settings, plan_demo(settings, ",".join(map(str, size))), tables_only, open_site, is_build=True)
    note("Add --demo to other commands to query it, as in `parliament search --demo huren`.")


@commands.command()
def build(
    first: Annotated[str | None, typer.Option("--from", help="First quarter.", show_default="2016-Q1")] = None,
    last: Annotated[str | None, typer.Option("--to", help="Last quarter.", show_default="the running one")] = None,
    tables_only: TablesOnly = False,
    open_site: OpenSite = False,
    site_url: SiteUrl = None,
    guide_ids: GuideIds = None,
    embedder: Annotated[EmbedderChoice | None, typer.Option(show_default="the warehouse's, else local")] = None,
    allow_shrink: Annotated[
        bool, typer.Option("--allow-shrink", help="Accept that the source no longer lists many stored records.")
    ] = False,
    api_url: ApiUrl = None,
    data_dir: DataDir = None,
) -> None:
    """Fetch the Tweede Kamer's votes and build everything."""
    from parliament_assets.orchestration.runs.plans import DEFAULT_FIRST, plan_build
    from parliament_assets.quarters import Quarter
    from parliament_assets.settings import load_settings

    span = Quarter.parse(first) if first else DEFAULT_FIRST, Quarter.parse(last) if last else Quarter.running()
    settings = load_settings(
        data_dir=data_dir, api_url=api_url, site_url=site_url, guide_ids=guide_ids, embedder=embedder and embedder.value
    )
    with _running(settings):
        plan = plan_build(settings, *span, reports=not tables_only, allow_shrink=allow_shrink)
        _carry_out(settings, plan, tables_only, open_site, is_build=True)


@commands.command()
def refresh(
    tables_only: TablesOnly = False,
    upkeep: Annotated[
        bool, typer.Option("--upkeep", help="Then do the nightly schedule's work: read recent quarters, retry texts.")
    ] = False,
    site_url: SiteUrl = None,
    guide_ids: GuideIds = None,
    api_url: ApiUrl = None,
    data_dir: DataDir = None,
) -> None:
    """Take in what changed at the source, as the sensor does."""
    from parliament_assets.orchestration.runs.plans import plan_refresh, plan_upkeep
    from parliament_assets.settings import load_settings

    settings = load_settings(data_dir=data_dir, api_url=api_url, site_url=site_url, guide_ids=guide_ids)
    with _running(settings):
        if plan := plan_refresh(settings, reports=not tables_only):
            _carry_out(settings, plan, tables_only)
        else:
            log.info("Nothing has changed.")
        if upkeep:
            _carry_out(settings, plan_upkeep(settings), tables_only)


@commands.command()
def site(
    open_site: OpenSite = False,
    site_url: SiteUrl = None,
    guide_ids: GuideIds = None,
    data_dir: DataDir = None,
    demo: Demo = False,
) -> None:
    """Write the static site from the tables as they are."""
    from parliament_assets.orchestration.runner import run_job
    from parliament_assets.orchestration.runs.options import RunOptions
    from parliament_assets.site.guide.page import check_list
    from parliament_assets.warehouse.reading import read_warehouse

    settings = _settings_of_built(data_dir, demo, site_url=site_url, guide_ids=guide_ids)
    if listed := settings.guide_list:
        with read_warehouse(settings.warehouse) as db:
            check_list(db, listed)
    with _running(settings):
        run_job(settings, "site_only", RunOptions())
    _point_to_site(settings, open_site)


@commands.command()
def ui(
    port: Annotated[int, typer.Option(min=1, max=65535, help="Port on 127.0.0.1.")] = 3000,
    site_url: SiteUrl = None,
    guide_ids: GuideIds = None,
    data_dir: DataDir = None,
    demo: Demo = False,
) -> None:
    """Run the Dagster UI, with the sensor and the schedule."""
    from parliament_assets.orchestration.server import serve
    from parliament_assets.settings import load_settings

    if demo:
        serve(_settings_of_built(data_dir, demo, site_url=site_url, guide_ids=guide_ids), port)
    else:
        serve(load_settings(data_dir=data_dir, site_url=site_url, guide_ids=guide_ids), port)


@contextmanager
def _running(settings: "Settings") -> Iterator[None]:
    from parliament_assets.orchestration.runs.interrupts import exiting_when_interrupted
    from parliament_assets.warehouse.locks import run_lock

    with exiting_when_interrupted(), run_lock(settings):
        yield


def _settings_of_built(data_dir: Path | None, demo: bool, **flags: object) -> "Settings":
    """As the user gave them: a run takes the rest from the latest tables, not from the published ones."""
    from parliament_assets.settings import load_settings

    with open_warehouse(data_dir, demo) as (_, remembered):
        return load_settings(data_dir=remembered.data_dir, **flags)


def _carry_out(
    settings: "Settings", plan: "Plan", tables_only: bool, open_site: bool = False, is_build: bool = False
) -> None:
    """A build takes several runs, so that the votes can be read before the texts are in and UMAP starts."""
    from parliament_assets.orchestration.runs.plans import plan_texts

    job = "tables" if tables_only or is_build else "everything"
    is_votes_first = plan.options.fetch_texts == "none"
    is_compass_first = is_votes_first and not settings.warehouse.exists()
    log.info("%s.", plan.reason)
    plan = _look_while_dagster_loads(settings, plan) if is_compass_first else plan
    from parliament_assets.orchestration.runner import run_job

    run_job(settings, "votes" if is_compass_first else "tables" if is_votes_first else job, plan.options, plan)
    _print_latest_compass(settings)
    if is_compass_first:
        run_job(settings, "findings", plan.options, plan)
    while rest := plan_texts(settings):
        log.info("Published so far; other commands can read it. %s.", rest.reason)
        run_job(settings, "texts" if job == "tables" else job, rest.options, rest)
    if not tables_only and (is_build or is_votes_first):
        run_job(settings, "reports", plan.options)
    if not tables_only:
        _point_to_site(settings, open_site)


def _look_while_dagster_loads(settings: "Settings", plan: "Plan") -> "Plan":
    """Each takes seconds: one waits for the source, the other imports and makes the run history."""
    from parliament_assets.orchestration.runs.plans import with_first_cursor
    from parliament_assets.parallel import as_they_finish

    def look() -> "Plan":
        return with_first_cursor(settings, plan)

    def load() -> "Plan":
        import_module("parliament_assets.orchestration.assembly")
        from parliament_assets.orchestration.instance import prepare_instance

        prepare_instance(settings)
        return plan

    return dict(as_they_finish(lambda task: task(), [look, load]))[look]


def _print_latest_compass(settings: "Settings") -> None:
    from parliament_assets.queries.compass import compass

    with open_warehouse(settings.data_dir, demo=False) as (db, remembered):
        [(latest,)] = db.sql("select max(window_id) from party_positions").fetchall()
        if latest:
            print_compass(compass(db, remembered, latest))
        else:
            log.warning("No quarter has enough contested votes for a compass yet.")


def _point_to_site(settings: "Settings", open_site: bool) -> None:
    import webbrowser

    address = (settings.site_dir / "index.html").as_uri()
    note(f"The site: {address}")
    if open_site:
        webbrowser.open(address)
