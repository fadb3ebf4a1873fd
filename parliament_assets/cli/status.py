"""`parliament status`: what is built, how fresh it is, and which checks fail."""

from typing import Annotated

import typer

from parliament_assets.cli.options import DataDir, Demo, Format, FormatOption
from parliament_assets.cli.output import print_rows

commands = typer.Typer()


@commands.command()
def status(
    api: Annotated[bool, typer.Option("--api", help="Also ask whether the source has the expected shape.")] = False,
    format: FormatOption = Format.table,
    data_dir: DataDir = None,
    demo: Demo = False,
) -> None:
    """Show what is built and which checks fail. Exits with 1 on a failure."""
    from parliament_assets.orchestration.runs.status import Finding, api_status, warehouse_status
    from parliament_assets.settings import load_settings

    settings = load_settings(data_dir=data_dir)
    findings = warehouse_status(settings.for_demo() if demo else settings) + (api_status(settings) if api else [])
    print_rows(Finding._fields, findings, format)
    if any(finding.state == "failed" for finding in findings):
        raise typer.Exit(1)
