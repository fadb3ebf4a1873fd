"""For each vote, the line on the compass that best separates for from against: a logistic regression."""

import numpy as np

from parliament_assets.compass.geometry.choices import Choices, Floats, patterns
from parliament_assets.compass.geometry.svd import centre

RIDGE = 0.05  # most votes split perfectly, and would get infinitely steep lines without it
ROUNDS, LONGEST_STEP, TOLERANCE = 30, 2.0, 1e-2  # the step after one that short is a hundred times shorter


def cutting_lines(xy: Floats, choices: Choices) -> Floats:
    """A row per vote: intercept and slopes of the log-odds of voting for."""
    middle, unit = xy.mean(0), float(xy.std(0).max()) or 1.0
    design = np.column_stack([np.ones(len(xy)), (xy - middle) / unit])
    products = (design[:, :, None] * design[:, None, :]).reshape(len(xy), 9)
    distinct = patterns(choices)
    lines = np.zeros((len(distinct.counts), 3))
    moving, signs = np.arange(len(lines)), distinct.choices.T.astype(np.float64)
    for _ in range(ROUNDS):  # Newton's method, on all votes that have not settled
        expected = np.tanh(lines[moving] @ design.T / 2)
        cast = np.abs(signs)
        gradient = (signs - expected * cast) @ design / 2 - RIDGE * lines[moving]
        curvature = (((1 - expected**2) * cast) @ products / 4).reshape(-1, 3, 3) + RIDGE * np.eye(3)
        step = np.linalg.solve(curvature, gradient[..., None])[..., 0]
        length = np.abs(step).max(1, initial=0)
        lines[moving] += step / np.maximum(length / LONGEST_STEP, 1)[:, None]
        moving, signs = moving[length > TOLERANCE], signs[length > TOLERANCE]
        if not len(moving):
            break
    slopes = lines[:, 1:] / unit
    return np.column_stack([lines[:, 0] - slopes @ middle, slopes])[distinct.of_vote]


def chances(lines: Floats, xy: Floats, choices: Choices) -> Floats:
    """The probability that the lines give to each choice that was made; a half for a gap."""
    log_odds = choices * (lines[:, 0] + xy @ lines[:, 1:].T)
    return np.asarray((1 + np.tanh(log_odds / 2)) / 2).clip(1e-12, 1)


def correlations(positions: Floats, choices: Choices) -> Floats:
    """Per vote, the correlation between the choices made and the actors' positions; zero where either is flat."""
    cast, centred = choices != 0, centre(choices)
    scatter = positions**2 @ cast - (positions @ cast) ** 2 / np.maximum(cast.sum(0), 1)
    scale = np.sqrt(scatter.clip(0) * (centred**2).sum(0))
    return np.asarray(np.divide(positions @ centred, scale, out=np.zeros_like(scale), where=scale > 1e-6).clip(-1, 1))
