"""Picks the votes that illustrate a finding, so that they are not one debate five times over."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from parliament_assets.compass.geometry.choices import Floats
from parliament_assets.compass.geometry.cutting_lines import correlations
from parliament_assets.compass.votes import Votes

ENDS = {"x": ("left", "right"), "y": ("down", "up")}
VOTES_PER_END = 5
NEARLY_AS_STRONG = 0.8  # of the weakest vote that strength alone would pick


class AxisExample(NamedTuple):
    axis: str
    supported_by: str
    rank: int
    motion_id: str
    correlation: float


def pick_examples(strengths: Floats, votes: Votes, count: int) -> list[int]:
    """The strongest votes, strongest first. One that repeats a day or a dossier gives way to one nearly as strong."""
    strengths = strengths.round(6)
    ranked = np.argsort(-strengths, kind="stable")[: np.count_nonzero(strengths > 0)]
    if len(ranked) <= count:
        return list(ranked.tolist())
    candidates = ranked[strengths[ranked] >= NEARLY_AS_STRONG * strengths[ranked[count - 1]]]
    days, dossiers, repeats = votes.days[candidates], votes.dossiers[candidates], np.zeros(len(candidates))
    for _ in range(count):
        best = repeats.argmin()
        repeats += (days == days[best]) + 2 * ((dossiers == dossiers[best]) & (dossiers >= 0))
        repeats[best] = np.inf
    return list(candidates[np.isinf(repeats)].tolist())


def axis_examples(xy: Floats, votes: Votes, count: int = VOTES_PER_END) -> Iterator[AxisExample]:
    """For each end of each axis, votes that it supported and whose split follows the axis closely."""
    for (axis, ends), positions in zip(ENDS.items(), xy.T, strict=True):
        follows = correlations(positions, votes.choices)
        for end, strengths in zip(ends, (-follows, follows), strict=True):
            for rank, vote in enumerate(pick_examples(strengths, votes, count), 1):
                yield AxisExample(axis, end, rank, votes.motion_ids[vote], float(follows[vote]))
