"""Prints one motion in a list."""

import shutil
import textwrap
from typing import TYPE_CHECKING

from parliament_assets.cells import as_text
from parliament_assets.cli.outcomes import footnote, with_count
from parliament_assets.cli.output import print_line

if TYPE_CHECKING:
    from parliament_assets.queries.motions import Motion

WIDEST, SUBJECT_LINES = 100, 4


def print_motion(label: str, motion: "Motion", remarks: list[str], request: str | None = None) -> None:
    """A block instead of a row: subjects are long, and a link must stay whole. A request is never cut short."""
    width, indent = max(min(shutil.get_terminal_size().columns, WIDEST), 40), " " * len(label)
    party = f" ({motion.submitter_party})" if motion.submitter_party else ""
    facts = [
        motion.date,
        motion.case_number or motion.paper or motion.motion_id,
        motion.kind if motion.kind in ("amendment", "bill") else None,
        with_count(motion),
        motion.submitter and motion.submitter + party,
    ]
    heading = "  ".join(as_text(fact) for fact in facts if fact)
    print_line(textwrap.fill(heading, width, initial_indent=label, subsequent_indent=indent), bold=True)
    wrapper = textwrap.TextWrapper(width, indent, indent, break_on_hyphens=False, placeholder=" ...")
    subject = as_text(request or motion.subject or motion.title or "No title")
    wrapper.max_lines = None if request else SUBJECT_LINES
    print_line(wrapper.fill(subject[0].upper() + subject[1:]))
    wrapper.max_lines = None
    for remark in filter(None, [footnote(motion), *remarks]):
        print_line(wrapper.fill(as_text(remark)), fg="cyan")
    if motion.url:
        print_line(indent + motion.url, dim=True)
    print_line()
