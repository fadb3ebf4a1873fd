"""The steps of parties from each window to the next."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from parliament_assets.compass.geometry.axes import Axes
from parliament_assets.compass.geometry.regions import Estimate, Step, step
from parliament_assets.compass.lineage import Lineage
from parliament_assets.compass.stored import Window
from parliament_assets.quarters import Quarter


class PartyStep(NamedTuple):
    quarter: Quarter
    party: str
    from_quarter: Quarter
    from_party: str
    link: str
    before: Estimate
    after: Estimate

    @property
    def step(self) -> Step:
        return step(self.before, self.after)


def party_steps(chain: Sequence[Window], axes: Axes, lineage: Lineage) -> Iterator[PartyStep]:
    estimates = [window.placement.estimates(axes) for window in chain]
    for (previous, before), (window, after) in pairwise(zip(chain, estimates, strict=True)):
        if window.is_anchored:
            so_far = lineage.until(window.quarter.last_day)
            for party, estimate in after.items():
                for origin, link in so_far.origins(party, before).items():
                    yield PartyStep(window.quarter, party, previous.quarter, origin, link, before[origin], estimate)
