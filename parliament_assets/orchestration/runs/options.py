"""What a run is asked to do. RunOptions travel as run config, so they hold no secrets."""

from dataclasses import dataclass
from typing import NamedTuple

from parliament_assets.ingest.text_cache import Retry
from parliament_assets.quarters import Quarter


@dataclass(frozen=True)
class RunOptions:
    """The defaults are those of a run that someone starts in the UI: it rebuilds just what they selected."""

    # With a list, these quarters are fetched again and all that is stale in the warehouse is brought up to date.
    refetch: list[str] | None = None
    reload_seats: bool = False
    retry_texts: Retry = "all"
    refit_topics: bool = True
    allow_shrink: bool = False
    cursor_ticket: str | None = None  # of the cursor to store if the run succeeds
    demo: str | None = None  # the fictional chamber, as "motions,seed,quarters"


class Plan(NamedTuple):
    first: Quarter
    last: Quarter
    options: RunOptions
    reason: str
