"""The options that select votes, declared once for every command that takes them."""

from collections.abc import Callable
from functools import wraps
from inspect import Parameter, signature
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from parliament_assets.cli.options import PERIOD_HELP, Format
from parliament_assets.cli.output import note, note_all

if TYPE_CHECKING:
    from parliament_assets.queries.within import Selected

RULE = "The options from --window to --ids select votes. Different ones narrow the selection; a repeated one widens it."


def _repeatable(name: str, metavar: str, help: str) -> Any:
    return Annotated[list[str] | None, typer.Option(name, metavar=metavar, help=help)]


OPTIONS = {
    "window": _repeatable("--window", "PERIOD", PERIOD_HELP),
    "words": _repeatable("--words", "TEXT", "The title or text has all these Dutch words."),
    "topic": _repeatable("--topic", "TOPIC", "A topic's number, or one of its words."),
    "kind": _repeatable("--kind", "KIND", "motion, amendment, bill or other."),
    "dossier": _repeatable("--dossier", "DOSSIER", "Its number (36600, 36600-XIV) or a part of its title."),
    "submitter": _repeatable("--submitter", "NAME", "The party or member that submitted it first."),
    "signer": _repeatable("--signer", "NAME", "A party or member that submitted or co-signed it."),
    "advice": _repeatable("--advice", "ADVICE", "The cabinet's advice, such as ontraden or 'oordeel kamer'."),
    "outcome": _repeatable("--outcome", "OUTCOME", "adopted, rejected, tied or undecided."),
    "roll_call": Annotated[bool, typer.Option("--roll-call", help="Only votes by roll call.")],
    "for_": _repeatable("--for", "A,B", "All these parties voted for."),
    "against": _repeatable("--against", "A,B", "All these parties voted against."),
    "ids": Annotated[
        list[Path] | None,
        typer.Option("--ids", metavar="FILE", help="A list or CSV of ids, case numbers or papers; - reads stdin."),
    ],
}


def with_selection(command: Callable[..., None]) -> Callable[..., None]:
    """Puts the options in the place of the command's parameter `selection`, which gets those that were given."""

    @wraps(command)
    def wrapper(**arguments: Any) -> None:
        given = {name: value for name in OPTIONS if (value := arguments.pop(name, None))}
        command(selection=given, **arguments)

    options = [
        Parameter(name, Parameter.KEYWORD_ONLY, default=False if name == "roll_call" else None, annotation=annotation)
        for name, annotation in OPTIONS.items()
    ]
    parameters = [
        parameter.replace(kind=Parameter.KEYWORD_ONLY)
        for own in signature(command).parameters.values()
        for parameter in (options if own.name == "selection" else [own])
    ]
    vars(wrapper)["__signature__"] = signature(command).replace(parameters=parameters)
    wrapper.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    wrapper.__doc__ = f"{(command.__doc__ or '').rstrip()}\n\n    {RULE}"
    return wrapper


def note_selection(selected: "Selected", format: Format | None = None) -> None:
    """What was selected, unless the title of a table has said so, and the remarks on it."""
    if format != Format.table:
        note(f"Selected: {selected}.")
    note_all(selected.remarks)
