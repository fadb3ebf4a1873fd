"""Turns and shifts one set of points onto another. Nothing is scaled, so distances keep their meaning."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from parliament_assets.compass.geometry.choices import Floats

MIN_ANCHORS = 2
MIN_HISTORY, UNUSUAL_RATIO, UNUSUAL_DEVIATIONS = 4, 2.0, 3.0
LEAST_UNUSUAL = 0.03  # a chamber in which nobody moves reaches nearly that
ROUNDING = 1e-6


class Alignment(NamedTuple):
    rotation: Floats
    translation: Floats
    disparity: float | None

    @classmethod
    def identity(cls, dimensions: int) -> "Alignment":
        return cls(np.eye(dimensions), np.zeros(dimensions), None)

    def turn(self, vectors: Floats) -> Floats:
        """Narrower vectors count as padded with zeros."""
        return vectors @ self.rotation[: vectors.shape[1]]

    def move(self, points: Floats) -> Floats:
        return self.turn(points) + self.translation


def align(anchors: Floats, targets: Floats) -> Alignment:
    """The motion that brings each row of `anchors` closest to that of `targets`, which may be wider."""
    width = targets.shape[1]
    anchors = np.pad(anchors, ((0, 0), (0, width - anchors.shape[1])))
    source, target = anchors - anchors.mean(0), targets - targets.mean(0)
    spread = ((source**2).sum() + (target**2).sum()) / 2
    if spread < ROUNDING:
        return Alignment(np.eye(width), targets.mean(0) - anchors.mean(0), 0.0)
    # Fifteen anchors fix fourteen dimensions. The small identity turns the others as little as it can.
    left, _, right = np.linalg.svd(source.T @ target / spread + ROUNDING**1.5 * np.eye(width))
    rotation = left @ right
    disparity = ((source @ rotation - target) ** 2).sum() / spread
    return Alignment(rotation, targets.mean(0) - anchors.mean(0) @ rotation, float(disparity))


def is_unusual(disparity: float, earlier: Sequence[float]) -> bool:
    """Twice the median of the earlier disparities, three robust standard deviations above it, and not small."""
    if len(earlier) < MIN_HISTORY:
        return False
    median = np.median(earlier)
    deviation = 1.4826 * np.median(np.abs(np.subtract(earlier, median)))
    return bool(disparity > max(UNUSUAL_RATIO * median, median + UNUSUAL_DEVIATIONS * deviation, LEAST_UNUSUAL))
