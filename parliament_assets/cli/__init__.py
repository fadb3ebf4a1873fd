"""The `parliament` command. Its modules import what is slow inside their commands, so that each starts quickly."""

import gc
import os
import sys
from typing import Annotated

import typer

from parliament_assets import __version__
from parliament_assets.cli import (
    alliances,
    compass,
    export,
    member,
    motions,
    pipeline,
    reversals,
    scale,
    status,
    tables,
    votes,
    week,
)
from parliament_assets.cli.group import CommandsByJob
from parliament_assets.cli.log_display import showing_logs
from parliament_assets.cli.output import note, replace_closed_streams
from parliament_assets.errors import ParliamentError, explaining_storage_errors

app = typer.Typer(
    help="Every vote in the Dutch Tweede Kamer as a political compass. Start with `demo` or `build`.",
    cls=CommandsByJob,
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,  # they would show local variables, and so the key
)
for module in (pipeline, status, votes, week, member, compass, motions, reversals, tables, alliances, export, scale):
    app.add_typer(module.commands)


def _print_version(is_asked: bool) -> None:
    if is_asked:
        typer.echo(__version__)
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Show the version.")] = False,
) -> None:
    """Without a callback, the options that come before a command would have no place."""


def main() -> None:
    replace_closed_streams()
    # Imports and downloads make millions of objects that live on; at the default pace the collector takes seconds.
    gc.set_threshold(100_000)
    # A thread that has received part of an answer would else wait 5 ms for each that computes.
    sys.setswitchinterval(0.0003)
    # NumPy's idle threads would else spin for a tenth of a second after each product, on cores that DuckDB needs.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "18")
    try:
        with showing_logs(), explaining_storage_errors():
            app(prog_name="parliament")
    except ParliamentError as error:
        note(f"Error: {error}")
        sys.exit(1)
    finally:
        gc.freeze()  # spares a last collection at exit
