"""What the compass predicts for the contested votes of a period."""

from typing import NamedTuple

import numpy as np

from parliament_assets.compass.examples import pick_examples
from parliament_assets.compass.geometry.axes import Axes
from parliament_assets.compass.geometry.choices import Choices, Floats
from parliament_assets.compass.geometry.cutting_lines import chances, cutting_lines
from parliament_assets.compass.placement import Placement
from parliament_assets.compass.votes import Votes

VOTES_PER_MOVE = 10


class Predictions(NamedTuple):
    votes: Votes
    xy: Floats  # a row per party
    lines: Floats  # a row per vote


def votes_behind(votes: Votes, lines: Floats, choices: Choices, before: Floats, after: Floats) -> dict[str, float]:
    """The motions on which an actor's choices became likelier by most through its move, with the gain in chance."""
    then, now = chances(lines, np.array([before, after]), np.array([choices, choices]))
    gains = (now - then).round(6)
    return {votes.motion_ids[vote]: float(gains[vote]) for vote in pick_examples(gains, votes, VOTES_PER_MOVE)}


def predict(placement: Placement, axes: Axes, votes: Votes) -> Predictions:
    contested, xy = votes.of(placement.names).contested(), axes.project(placement.vectors)
    return Predictions(contested, xy, cutting_lines(xy, contested.choices))
