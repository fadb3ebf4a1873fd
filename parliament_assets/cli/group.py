"""What holds for all commands: their place in `--help`, and that no option is given twice to no effect."""

from collections import Counter
from typing import Any

from typer.core import TyperGroup, TyperOption

JOBS = {
    "Build and keep up to date": ("demo", "build", "refresh", "status", "ui"),
    "Look up votes and members": ("votes", "week", "member", "search", "similar", "topics", "controversy", "reversals"),
    "Where parties and members stand": (
        *("compass", "axes", "drift", "turning-points", "event-moves", "own-positions", "polarization", "fit"),
    ),
    "Who votes with whom": ("agreement", "alliances", "cohesion", "rebels", "success", "cosigners"),
    "Take data out, or bring your own": ("export", "sql", "site", "scale"),
}


class CommandsByJob(TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, self.commands))
        for job, names in JOBS.items():
            with formatter.section(job):
                # In full, where Typer would cut a summary off at the edge of the screen.
                formatter.write_dl([(name.ljust(width), self.commands[name].get_short_help_str(200)) for name in names])

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        """Of an option that takes one value, the parser would keep the last without a word."""
        name, command, rest = super().resolve_command(ctx, args)
        if command:
            own = command.context_class(command, parent=ctx, info_name=name, resilient_parsing=True)
            *_, given = command.make_parser(own).parse_args(list(rest))
            for option, count in Counter(given).items():
                if count > 1 and isinstance(option, TyperOption) and not (option.multiple or option.is_flag):
                    own.fail(f"{' / '.join(option.opts)} takes one value, and was given {count} times.")
        return name, command, rest
