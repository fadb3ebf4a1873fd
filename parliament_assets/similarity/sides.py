"""Which parties voted one way on a motion and the other way on a later one."""

from collections.abc import Mapping
from typing import NamedTuple

from parliament_assets.compass.lineage import Lineage

OPPOSITE = {"voor": "tegen", "tegen": "voor"}


class SideChange(NamedTuple):
    party: str  # as it was called at the later vote
    earlier_party: str  # another name after a rename or merger
    earlier_vote: str
    later_vote: str


class Comparison(NamedTuple):
    changes: list[SideChange]
    count_compared: int  # parties of the later vote that took a side in both


def compare_sides(earlier: Mapping[str, str], later: Mapping[str, str], lineage: Lineage) -> Comparison:
    """Each mapping gives the vote per party. To be absent or divided is no side, and a split makes a new party."""
    pairs = [
        SideChange(party, origin, earlier[origin], vote)
        for party, vote in later.items()
        for origin, kind in lineage.origins(party, earlier).items()
        if kind != "split" and vote in OPPOSITE and earlier[origin] in OPPOSITE
    ]
    changes = [pair for pair in pairs if pair.earlier_vote != pair.later_vote]
    return Comparison(changes, len({pair.party for pair in pairs}))
