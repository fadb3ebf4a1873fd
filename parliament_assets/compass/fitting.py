"""Fits one period's votes: a quarter of the chain, or any selection that a user asks for."""

from typing import NamedTuple

import numpy as np

from parliament_assets.compass.geometry.choices import Floats, is_active
from parliament_assets.compass.geometry.resampling import Spread, resample
from parliament_assets.compass.geometry.svd import Space, centre, decompose
from parliament_assets.compass.lineage import Lineage
from parliament_assets.compass.members import Roll, place_members
from parliament_assets.compass.placement import PlacedParty, Placement
from parliament_assets.compass.votes import Votes
from parliament_assets.settings import Settings


class TooThin(Exception):
    """The votes cannot carry a fit. The message says why, as a clause."""


class Fitted(NamedTuple):
    votes: Votes  # the contested ones, of the parties that cast enough of them
    space: Space
    spread: Spread

    def place(self, own: Votes, roll: Roll) -> Placement:
        """The parties that cast any of `own`, which the fit holds with or without earlier votes, and their members."""
        own = own.of(self.votes.parties)
        counts = np.count_nonzero(own.choices, axis=1)
        contested = np.count_nonzero(own.contested().choices, axis=1)
        rows = zip(own.parties, own.last_sizes(), counts.tolist(), contested.tolist(), strict=True)
        parties = [PlacedParty(*row) for row in rows if row[2]]
        points = self.space.points[counts > 0]
        by_party = {party.party: point for party, point in zip(parties, points, strict=True)}
        members, member_points = place_members(roll, by_party, self.votes.motion_ids, self.space.loadings)
        covariances, frame = self.spread.covariances[counts > 0], np.eye(points.shape[1])
        return Placement(parties, points, members, member_points, covariances, frame, self.spread.freedom)

    def motion_vectors(self, own: Votes) -> Floats:
        """For the latest of the votes that were given to the fit, lopsided ones too."""
        centred, fitted = centre(own.of(self.votes.parties).choices), set(self.votes.motion_ids)
        is_fitted = np.array([motion_id in fitted for motion_id in own.motion_ids])
        centred[:, is_fitted] = self.space.centred[:, self.votes.days >= own.days[0]]
        return self.space.vote_vectors(centred)


def check_attendance(votes: Votes, settings: Settings) -> None:
    if not votes.choices.any():
        raise TooThin("no votes were cast")
    seats = int(votes.seats.sum(0).max())
    if 0 < seats < settings.min_seats:
        raise TooThin(f"only {seats} seats voted, and {settings.min_seats} are needed")


def fit_votes(votes: Votes, lineage: Lineage, settings: Settings) -> Fitted:
    votes = votes.through_renames(lineage)
    active = is_active(votes.choices, settings.min_party_votes)
    used = votes.of([party for party, keep in zip(votes.parties, active, strict=True) if keep]).contested()
    if (count := len(used.days)) < settings.min_contested_votes:
        raise TooThin(f"only {count} of its votes were contested, and {settings.min_contested_votes} are needed")
    space = decompose(used.choices, settings.dimensions)
    return Fitted(used, space, resample(space, used.choices, used.days.astype(np.intp)))
