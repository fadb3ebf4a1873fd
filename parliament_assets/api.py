"""The warehouse from Python, without Dagster.

>>> from parliament_assets.api import Parliament
>>> [pair] = Parliament().agreement("PVV", "BBB", window="2024")
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import update_wrapper
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar, Unpack, get_args, get_origin

import pyarrow as pa
from duckdb import DuckDBPyConnection

from parliament_assets.errors import ParliamentError
from parliament_assets.export.tables import export, known_name
from parliament_assets.queries import (
    agreement,
    alliances,
    axes,
    changes,
    cohesion,
    compass,
    controversy,
    filings,
    majorities,
    member_record,
    moves,
    reversals,
    search,
    selected_tracks,
    selection,
    similar,
    success,
    topics,
    trajectories,
    votes,
    week,
)
from parliament_assets.queries.sql import only_reading
from parliament_assets.settings import Settings, load_settings
from parliament_assets.warehouse.reading import is_fictional, read_info, read_warehouse
from parliament_assets.warehouse.tables import TABLES

__all__ = ["Parliament", "ParliamentError"]
Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")


def _method(
    query: Callable[Concatenate[DuckDBPyConnection, Arguments], Answer],
) -> Callable[Concatenate["Parliament", Arguments], Answer]:
    """The query, with the warehouse in place of its connection."""

    def method(self: "Parliament", /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Answer:
        with self._open() as (db, _):
            return query(db, *args, **kwargs)

    vars(method)["__signature__"] = _shown_signature(query)
    return update_wrapper(method, query)


def _method_with_settings(
    query: Callable[Concatenate[DuckDBPyConnection, Settings, Arguments], Answer],
) -> Callable[Concatenate["Parliament", Arguments], Answer]:
    def method(self: "Parliament", /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Answer:
        with self._open() as (db, settings):
            return query(db, settings, *args, **kwargs)

    vars(method)["__signature__"] = _shown_signature(query)
    return update_wrapper(method, query)


def _shown_signature(query: Callable[..., Any]) -> Signature:
    """For help() and a notebook's completion: without the settings, and with each keyword of a selection."""
    shown = []
    for parameter in signature(query).parameters.values():
        if get_origin(parameter.annotation) is Unpack:
            keywords = get_args(parameter.annotation)[0].__annotations__
            shown += [Parameter(name, Parameter.KEYWORD_ONLY, default=None) for name in keywords]
        elif parameter.annotation is not Settings:
            shown.append(parameter)
    return signature(query).replace(parameters=shown)


class Parliament:
    """Each call opens the warehouse and closes it again, so it sees the last finished run and never blocks one.

    Parties, periods and motions are named as on the command line. What a user can act on raises `ParliamentError`.
    """

    def __init__(self, data_dir: str | Path | None = None, demo: bool = False) -> None:
        settings = load_settings(data_dir=data_dir)
        self.settings = settings.for_demo() if demo else settings

    def __repr__(self) -> str:
        return f"Parliament({str(self.settings.data_dir)!r})"

    # A method hides the module of its name, so it comes after that module's other queries.
    window_fit = _method(compass.window_fit)
    compass = _method_with_settings(compass.compass)
    axes = _method_with_settings(axes.axes)
    moves = _method_with_settings(moves.moves)
    trajectory = _method(trajectories.trajectory)
    selected_trajectory = _method_with_settings(selected_tracks.selected_trajectory)
    member_trajectory = _method(trajectories.member_trajectory)
    turning_points = _method(changes.turning_points)
    event_moves = _method(changes.event_moves)
    own_positions = _method(filings.own_positions)
    cosigners = _method(filings.cosigners)

    select = _method(selection.select)
    votes = _method(votes.votes)
    winning_coalitions = _method(majorities.winning_coalitions)
    week = _method(week.week)
    member = _method(member_record.member)
    search = _method_with_settings(search.search)
    similar = _method(similar.similar)
    reversals = _method(reversals.reversals)

    disagreements = _method(agreement.party_disagreements)
    agreement = _method(agreement.agreement)
    rebels = _method(cohesion.rebels)
    rebellions = _method(cohesion.rebellions)
    cohesion = _method(cohesion.cohesion)
    polarization = _method(controversy.polarization)
    controversy = _method(controversy.controversy)
    alliance_votes = _method(alliances.alliance_votes)
    alliance_pairs = _method(alliances.alliance_pairs)
    alliance_topics = _method(alliances.alliance_topics)
    alliances = _method(alliances.alliances)
    party_success = _method(success.party_success)
    mp_success = _method(success.mp_success)
    topic_support = _method(topics.topic_support)
    topics = _method(topics.topics)

    export = _method(export)

    @property
    def is_fictional(self) -> bool:
        with self._open() as (db, _):
            return is_fictional(read_info(db))

    def sql(self, query: str, params: Sequence[Any] | dict[str, Any] | None = None) -> pa.Table:
        """One select, read-only. `params` fill its `$name` or `?` placeholders."""
        with self._open() as (db, _), only_reading(db, query):
            return db.sql(query, params=params).to_arrow_table()

    def table(self, name: str) -> pa.Table:
        """A whole table of the data dictionary."""
        return self.sql(f"from {known_name(name, TABLES)}")

    @contextmanager
    def _open(self) -> Iterator[tuple[DuckDBPyConnection, Settings]]:
        with read_warehouse(self.settings.warehouse) as db:
            yield db, self.settings.remembering(read_info(db))
