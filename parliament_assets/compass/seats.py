"""Which parties still sit at the end of a period."""

import numpy as np

from parliament_assets.compass.votes import Votes

FULL_HOUSE = 0.9  # the quantile of the seats per vote that is the chamber's size: a faulty vote may list more


def gone_parties(votes: Votes) -> set[str]:
    """Those whose seats had passed to others by the last vote, through an election, a merger or a new name.

    A party that only missed the last votes has not gone: its seats are still free.
    """
    is_listed = votes.sizes > 0
    if not is_listed.any():
        return set()
    totals = votes.sizes.sum(0)
    first, last = is_listed.argmax(1), len(totals) - 1 - is_listed[:, ::-1].argmax(1)
    # The votes of one day are in no order, so the last is taken to be the fullest of those with the newest party.
    closing = np.flatnonzero(votes.days == votes.days[totals > 0][-1])
    arrivals = (votes.days[first] - votes.days[0]).astype(int)
    final = max(closing, key=lambda vote: (arrivals[is_listed[:, vote]].max(initial=-1), totals[vote]))
    free, gone = np.quantile(totals, FULL_HOUSE, method="nearest") - totals[final], set()
    for row in sorted(np.flatnonzero(is_listed.any(1) & ~is_listed[:, final]), key=lambda row: -last[row]):
        if (size := votes.sizes[row, last[row]]) <= free:
            free -= size
        else:
            gone.add(votes.parties[row])
    return gone
