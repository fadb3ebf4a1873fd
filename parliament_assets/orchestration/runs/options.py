"""What a run is asked to do. The options are its run config, so they hold no secrets."""

from typing import Literal, NamedTuple

from pydantic import BaseModel, Field

from parliament_assets.ingest.text_cache import Retry
from parliament_assets.quarters import Quarter


class RunOptions(BaseModel):
    """The defaults are those of a run that someone starts in the UI: it rebuilds just what they selected."""

    refetch: list[str] | None = Field(
        default=None,
        description="Quarters to fetch again, like 2024-Q1; all that is stale follows. Unset: rebuild the selection.",
    )
    force: bool = Field(default=False, description="Rebuild what follows from those quarters even where it is current.")
    reload_seats: bool = Field(default=False, description="Fetch the members' seats again.")
    fetch_texts: Literal["none", "some", "all"] = Field(
        default="all", description="With some, a long download is published in parts. The next run fetches the rest."
    )
    retry_texts: Retry = Field(default="all", description="Which files that gave no text are tried again.")
    refit_topics: bool = Field(default=True, description="Refit the topic maps that are due.")
    allow_shrink: bool = Field(default=False, description="Accept that stored records have vanished.")
    cursor: str | None = Field(
        default=None, description="Set by the sensor: names the change cursor that this run reaches."
    )
    demo: str | None = Field(
        default=None, description="Set by `parliament demo`: the chamber as motions,seed,quarters."
    )

    def updated(self, **changes: object) -> "RunOptions":
        return self.model_copy(update=changes)


class Plan(NamedTuple):
    first: Quarter
    last: Quarter
    options: RunOptions
    reason: str
    earliest: Quarter  # of the warehouse, once the plan is carried out
