"""What was planted in a generated chamber: the answers against which tests hold the pipeline."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from parliament_assets.quarters import Quarter
from parliament_assets.sources.demo.agenda import Proposal
from parliament_assets.sources.demo.history import DRIFTER, History
from parliament_assets.sources.demo.members import Roster
from parliament_assets.sources.demo.records import Entity, Records
from parliament_assets.sources.demo.votes import draw_party_votes

VOTES_PER_SITTING = 16


class FurtherVotes(NamedTuple):
    parties: list[str]
    votes: NDArray[np.int8]  # parties x votes: 1 for, -1 against, 0 absent
    sitting: NDArray[np.int64]  # per vote


@dataclass(frozen=True)
class Truth:
    history: History
    _roster: Roster
    _records: Records
    _agenda: Callable[[Quarter], list[Proposal]]

    drifter: str = DRIFTER
    """The one party that moves."""

    def positions(self, quarter: Quarter) -> dict[str, tuple[float, float]]:
        """The x and y of each seated party. Votes reveal them only up to a linear map."""
        return self.history.positions(quarter)

    def rebels(self) -> set[str]:
        """The `mp_id` of each member who often votes against their party."""
        return {self._records.person_id(member) for member in self._roster.rebels}

    def topics(self) -> dict[str, str]:
        """By `motion_id`, the topic that its words were taken from."""
        proposals = (proposal for quarter in self.history.quarters for proposal in self._agenda(quarter))
        return {self._records.id(Entity.Besluit, proposal.serial): proposal.topic for proposal in proposals}

    def further_votes(self, quarter: Quarter, count: int, seed: int = 0) -> FurtherVotes:
        """New votes from the process behind that quarter, on as many new sitting days as they need."""
        positions = self.positions(quarter)
        rng = np.random.default_rng([quarter.year, quarter.number, seed, count])
        drawn = draw_party_votes(rng, list(positions.values()), count, max(1, round(count / VOTES_PER_SITTING)))
        return FurtherVotes(list(positions), drawn.votes.T, drawn.sitting)
