"""Chooses the set of motions that tells the parties apart best and is fairest to all. It knows them as rows only."""

from typing import NamedTuple

import numpy as np

from parliament_assets.compass.geometry.choices import Choices, Floats, Indices
from parliament_assets.compass.geometry.svd import centre

# What a set is charged for.
TIED_PAIR = 300.0  # two parties that no motion tells apart
STILL_TIED = 0.04  # the part of it that remains with each motion that does
DISTORTION = 8.0  # per pair of parties, on average: the square of how many motions too many or few they differ on
MISPLACEMENT = 7000.0  # per party, on average: the square of how far its answers lead from its place, in deviations
YES_BIAS = 4.0  # per party, on average: the square of its votes for, less those against
SIDE_BIAS = 20.0  # the square of how much more one end of an axis votes for than the middle
ONE_SIDED = 6.0  # the square of a motion's mean vote: what nearly all parties back, nearly all readers back
GAP = 12.0  # per party without a vote on a motion
CRIPPLING_GAP, MOST_GAPS = 100.0, 0.4  # beyond that share of the set, which would leave a new party out of the ranking
EFFORT, LIKENESS = 14.0, 6.0  # per point of either, as the pool gives them
MOST_ROUNDS = 4


class Pool(NamedTuple):
    choices: Choices  # parties by motions
    xy: Floats  # per party; NaN without a place
    effort: Floats  # per motion
    likeness: Floats  # per pair of motions; infinite for two that may not both be asked


def choose(pool: Pool, count: int) -> Indices:
    """Adds the best motion one at a time, then exchanges each for a better one. Fewer if the pool runs out.

    Those that are easy to read and split the parties evenly come first.
    """
    costs = _Costs(pool, count)
    chosen: list[int] = []
    for _ in range(count):
        if np.isinf((cost := costs.with_each(chosen)).min(initial=np.inf)):
            break
        chosen.append(int(cost.argmin()))
    for _ in range(MOST_ROUNDS):
        before = list(chosen)
        for place in range(len(chosen)):
            chosen[place] = int(costs.with_each(chosen[:place] + chosen[place + 1 :]).argmin())
        if chosen == before:
            break
    lateness = (pool.effort + 3 * np.abs(pool.choices.mean(0))).round(6)
    return np.array(sorted(chosen, key=lambda at: (lateness[at], at)), dtype=np.intp)


class _Costs:
    def __init__(self, pool: Pool, count: int) -> None:
        choices, self._likeness = pool.choices.T.astype(np.float64), pool.likeness
        ones, others = np.triu_indices(len(pool.choices), 1)
        products = choices[:, ones] * choices[:, others]
        self._differs, shared = (products < 0).astype(np.float64), np.abs(products)
        usual = self._differs.sum(0) / np.maximum(shared.sum(0), 1)
        places = _centred(pool.xy)
        # Each column should add up to nothing over the set.
        self._imbalances = np.column_stack(
            [
                (self._differs - usual * shared) * np.sqrt(DISTORTION / max(len(ones), 1)) / 2,
                _misplacements(pool, places) / count * np.sqrt(MISPLACEMENT / len(places)),
                choices * np.sqrt(YES_BIAS / len(pool.choices)),
                choices @ places * np.sqrt(SIDE_BIAS) / len(places),
            ]
        )
        gaps = choices == 0
        self._gaps, self._most_gaps = gaps[:, (~gaps).sum(0) >= MOST_GAPS * count].astype(np.float64), MOST_GAPS * count
        means = choices.sum(1) / np.maximum((~gaps).sum(1), 1)
        # The easiest read about equally well, so among them fairness alone decides.
        effort = np.maximum(pool.effort - np.sort(pool.effort)[:count].max(), 0)
        own = EFFORT * effort + ONE_SIDED * means**2 + GAP * gaps.sum(1) + (self._imbalances**2).sum(1)
        self._own = np.where(self._differs.any(1), own, np.inf)

    def with_each(self, chosen: list[int]) -> Floats:
        """What each motion would add to the cost of the set. Rounded, so that a tie does not hang on the last bit."""
        cost = self._own + 2 * self._imbalances @ self._imbalances[chosen].sum(0)
        cost -= self._differs @ ((1 - STILL_TIED) * TIED_PAIR * STILL_TIED ** self._differs[chosen].sum(0))
        cost += CRIPPLING_GAP * self._gaps @ (self._gaps[chosen].sum(0) >= self._most_gaps)
        cost += LIKENESS * self._likeness[chosen].sum(0)
        cost[chosen] = np.inf
        return np.asarray(cost.round(6))


def _misplacements(pool: Pool, places: Floats) -> Floats:
    """Per motion and axis, how far a vote that its place does not explain pulls each party from that place."""
    centred, is_known = centre(pool.choices), (pool.choices != 0) & ~np.isnan(pool.xy[:, :1])
    slopes = np.linalg.lstsq(places, centred)[0]
    unexplained = (centred - places @ slopes) * is_known
    return np.hstack([(unexplained * along / ((along**2).mean() + 0.01)).T for along in slopes])


def _centred(xy: Floats) -> Floats:
    """In standard deviations from the middle, where a party without a place is put."""
    placed = xy[~np.isnan(xy[:, 0])]
    if not len(placed):
        return np.zeros_like(xy)
    return np.asarray(np.nan_to_num((xy - placed.mean(0)) / (placed.std(0) + 1e-9)))
