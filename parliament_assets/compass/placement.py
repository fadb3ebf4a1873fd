"""Where parties and members stand in one period, in all dimensions."""

from collections.abc import Collection
from typing import NamedTuple

from parliament_assets.compass.geometry.axes import Axes
from parliament_assets.compass.geometry.choices import Floats
from parliament_assets.compass.geometry.procrustes import Alignment
from parliament_assets.compass.geometry.regions import Estimate, region


class PlacedParty(NamedTuple):
    party: str
    seats: int | None
    count_votes: int
    count_contested: int


class PlacedMember(NamedTuple):
    mp_id: str
    mp_name: str | None
    party: str
    count_recorded: int
    count_dissents: int


class Position(NamedTuple):
    """A party on the compass. The region is an ellipse that holds its position with 90% confidence."""

    party: str
    x: float
    y: float
    seats: int | None  # at the period's last vote, so 0 if it has gone
    count_votes: int
    x_se: float
    y_se: float
    region_major: float
    region_minor: float
    region_angle: float
    is_gone: bool = False
    last_seats: int | None = None  # at its own last vote


class MemberPosition(NamedTuple):
    mp_id: str
    mp_name: str | None
    party: str
    count_recorded: int
    count_dissents: int
    x: float
    y: float


class Placement(NamedTuple):
    parties: list[PlacedParty]
    vectors: Floats
    members: list[PlacedMember]
    member_vectors: Floats
    covariances: Floats  # per party, in the dimensions of the period's own SVD
    frame: Floats  # turns those dimensions into the ones of `vectors`
    freedom: float

    @property
    def names(self) -> list[str]:
        return [party.party for party in self.parties]

    def aligned(self, alignment: Alignment) -> "Placement":
        return self._replace(
            vectors=alignment.move(self.vectors),
            member_vectors=alignment.move(self.member_vectors),
            frame=alignment.turn(self.frame),
        )

    def estimates(self, axes: Axes) -> dict[str, Estimate]:
        """By party."""
        view = self.frame @ axes.directions
        points = zip(self.names, axes.project(self.vectors), view.T @ self.covariances @ view, strict=True)
        return {party: Estimate(xy, covariance, self.freedom) for party, xy, covariance in points}

    def member_estimates(self, axes: Axes) -> dict[str, Estimate]:
        """By mp_id. Nearly all of a member's votes are the party's, and so is the uncertainty."""
        parties = self.estimates(axes)
        points = zip(self.members, axes.project(self.member_vectors), strict=True)
        return {member.mp_id: parties[member.party]._replace(xy=xy) for member, xy in points}

    def positions(self, axes: Axes, gone: Collection[str]) -> list[Position]:
        positions = []
        for (party, seats, count_votes, _), estimate in zip(self.parties, self.estimates(axes).values(), strict=True):
            (x, y), is_gone = estimate.xy.tolist(), party in gone
            held = 0 if is_gone else seats
            positions.append(Position(party, x, y, held, count_votes, *region(estimate), is_gone, seats))
        return positions

    def member_positions(self, axes: Axes) -> list[MemberPosition]:
        points = axes.project(self.member_vectors).tolist()
        return [MemberPosition(*member, x, y) for member, (x, y) in zip(self.members, points, strict=True)]
