"""Reads the parties' votes as a matrix."""

from collections.abc import Iterable
from datetime import date
from typing import Any, NamedTuple

import numpy as np
from duckdb import DuckDBPyConnection
from numpy.typing import NDArray

from parliament_assets.compass.geometry.choices import Choices, Mask, is_contested
from parliament_assets.compass.lineage import Lineage


class Scope(NamedTuple):
    """Which votes count."""

    first_day: date = date.min
    last_day: date = date.max
    motion_ids: tuple[str, ...] | None = None  # all of them from those days; None for all votes of those days

    @property
    def condition(self) -> str:
        """On a table with `date` and `motion_id`. It takes `parameters`."""
        days = "date between $first_day and $last_day"
        return days if self.motion_ids is None else f"{days} and {among('motion_ids')}"

    @property
    def parameters(self) -> dict[str, Any]:
        days = {"first_day": self.first_day, "last_day": self.last_day}
        return days if self.motion_ids is None else days | {"motion_ids": packed(self.motion_ids)}


def among(parameter: str) -> str:
    """The condition that `motion_id` is in a `packed` list."""
    return f"motion_id in (select {unpacked(f'${parameter}')})"


def unpacked(parameter: str) -> str:
    """A row for each of a `packed` list. The subselect keeps the planner from splitting it, which is slower."""
    return f"unnest(string_split((select {parameter}), chr(10)))"


def numbered(parameter: str, name: str, number: str) -> str:
    """A table of a `packed` list, with each one's place from 0."""
    return (
        f"(select {name}, (place - 1)::integer as {number} from {unpacked(parameter)} with ordinality _({name}, place))"
    )


def packed(motion_ids: Iterable[str]) -> str:
    """DuckDB takes one long string much faster than a long list."""
    return "\n".join(motion_ids)


class Votes(NamedTuple):
    """Parties in order of name, by votes in the order in which they were taken."""

    parties: list[str]
    motion_ids: NDArray[np.object_]
    days: NDArray[np.datetime64]
    dossiers: NDArray[np.int64]  # a number for each; -1 where not known
    choices: Choices
    seats: NDArray[np.int16]  # that voted; 0 where not known
    sizes: NDArray[np.int16]  # of the party; likewise
    is_mistake: Mask  # the party said afterwards that it had voted wrongly

    @property
    def _matrices(self) -> tuple[NDArray[Any], ...]:
        return self.choices, self.seats, self.sizes, self.is_mistake

    def between(self, first_day: date, last_day: date) -> "Votes":
        start = self.days.searchsorted(np.datetime64(first_day), side="left")
        return self.take(slice(start, self.days.searchsorted(np.datetime64(last_day), side="right")))

    def contested(self) -> "Votes":
        return self.take(is_contested(self.choices))

    def take(self, votes: slice | Mask) -> "Votes":
        matrices = (matrix[:, votes] for matrix in self._matrices)
        return Votes(self.parties, self.motion_ids[votes], self.days[votes], self.dossiers[votes], *matrices)

    def of(self, parties: list[str]) -> "Votes":
        """A party that is not there has gaps only."""
        rows = [self.parties.index(party) if party in self.parties else -1 for party in parties]

        def pick(matrix: NDArray[Any]) -> NDArray[Any]:
            return np.concatenate([matrix, np.zeros((1, len(self.days)), matrix.dtype)])[rows]

        matrices = map(pick, self._matrices)
        return Votes(parties, self.motion_ids, self.days, self.dossiers, *matrices)

    def through_renames(self, lineage: Lineage) -> "Votes":
        """A party that voted under two names is one party: each name gets the votes of the other too."""
        choices, is_mistake = self.choices.copy(), self.is_mistake.copy()
        voted = {party: row for row, party in enumerate(self.parties) if choices[row].any()}
        for party, row in voted.items():
            for other in lineage.selves(party, voted, loosest="rename"):
                choices[row] = np.where(choices[row], choices[row], self.choices[voted[other]])
                is_mistake[row] |= self.is_mistake[voted[other]]
        return self._replace(choices=choices, is_mistake=is_mistake)

    def meant_by(self, party: str) -> Choices:
        """Its choices without its declared mistakes, which show no change of mind."""
        row = self.parties.index(party)
        return np.asarray(self.choices[row] * ~self.is_mistake[row])

    def last_sizes(self) -> list[int | None]:
        return [int(row[row > 0][-1]) if row.any() else None for row in self.sizes]


def read_votes(db: DuckDBPyConnection, scope: Scope, *, dossiers: bool = True) -> Votes:
    """A party that was absent or evenly split has a gap.

    Without `dossiers` the table `motions` is not needed, and a day's votes are in order of id.
    """
    filed = "(select motion_id, day_order, coalesce(dossier, dossier_title) as dossier from motions)"
    unfiled = "(select '' as motion_id, 0 as day_order, null as dossier)"
    listed = f"""
        select motion_id, date, if(dossier is null, -1, dense_rank() over (order by dossier nulls last)) as dossier
        from (select distinct motion_id, date from party_votes where {scope.condition})
        left join {filed if dossiers else unfiled} using (motion_id)
        order by date, day_order, motion_id"""
    columns = db.execute(listed, scope.parameters).fetchnumpy()
    # The list of columns also picks the rows, so that a long selection is looked up only once more.
    seated = "select distinct party from party_votes where date between $1 and $2 order by party"
    parties = [party for (party,) in db.execute(seated, [scope.first_day, scope.last_day]).fetchall()]
    cells = f"""
        select i, j, (case vote when 'voor' then 1 when 'tegen' then -1 else 0 end)::tinyint as choice,
            coalesce(abs(choice) * seats, 0)::smallint as voting, coalesce(party_size, seats, 0)::smallint as size,
            coalesce(is_mistake, false) as is_mistake
        from party_votes
        inner join {numbered("$3", "party", "i")} using (party)
        inner join {numbered("$4", "motion_id", "j")} using (motion_id)
        where date between $1 and $2"""
    keys = [scope.first_day, scope.last_day, packed(parties), packed(columns["motion_id"])]
    found = db.execute(cells, keys).fetchnumpy()
    rows = np.flatnonzero(np.bincount(found["i"]))

    def matrix(name: str) -> NDArray[Any]:
        values = np.zeros((len(parties), len(columns["date"])), dtype=found[name].dtype)
        values[found["i"], found["j"]] = found[name]
        return values[rows]

    days = np.asarray(columns["date"], dtype="datetime64[D]")
    motion_ids, numbers = np.asarray(columns["motion_id"]), np.asarray(columns["dossier"])
    matrices = map(matrix, ("choice", "voting", "size", "is_mistake"))
    return Votes([parties[row] for row in rows], motion_ids, days, numbers, *matrices)
