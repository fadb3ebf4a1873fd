"""Small chambers with known positions, as rows of `party_votes`, and the geometry built on them."""

from datetime import timedelta

import numpy as np

from parliament_assets.compass.chain import build_svd_vectors
from parliament_assets.compass.positions import build_compass
from parliament_assets.compass.windows import build_window_svd
from parliament_assets.quarters import Quarter
from parliament_assets.settings import Settings
from parliament_assets.sources.demo.votes import draw_party_votes
from parliament_assets_tests.support.warehouse import store, warehouse

SETTINGS = Settings(_env_file=None)
POSITIONS = {
    "A": (-0.9, 0.3),
    "B": (-0.7, -0.2),
    "C": (-0.3, 0.5),
    "D": (-0.1, -0.5),
    "E": (0.2, 0.1),
    "F": (0.5, -0.4),
    "G": (0.8, 0.4),
    "H": (0.95, -0.1),
}
SIDES = [{"party": "A", "side": "left", "pole": "up"}, {"party": "F", "side": "right", "pole": "down"}]
VOTE = {1: "voor", -1: "tegen", 0: "afwezig"}


def quarter_votes(label, positions=POSITIONS, count=200, days=12, seed=0, seats=10):
    """Drawn as the demo draws its own."""
    quarter = Quarter.parse(label)
    rng = np.random.default_rng([seed, quarter.year, quarter.number])
    drawn = draw_party_votes(rng, list(positions.values()), count, days)
    return [
        {
            "motion_id": f"{label}-{number:04}",
            "window_id": label,
            "date": quarter.first_day + timedelta(days=4 * sitting),
            "party": party,
            "vote": VOTE[vote],
            "seats": seats,
            "party_size": seats,
        }
        for number, (sitting, votes) in enumerate(zip(drawn.sitting.tolist(), drawn.votes.tolist(), strict=True))
        for party, vote in zip(positions, votes, strict=True)
    ]


def member_votes(party_votes, members):
    """`members` gives the ids per party. Each takes the party's vote."""
    return [
        {name: row[name] for name in ("motion_id", "window_id", "date", "party", "vote")}
        | {"mp_id": mp_id, "mp_name": f"Lid {mp_id}", "is_recorded": False}
        for row in party_votes
        for mp_id in members.get(row["party"], ())
    ]


def built(party_votes, settings=SETTINGS, **given):
    """A warehouse with the geometry of every quarter from the first vote to the last."""
    motions = {
        row["motion_id"]: {name: row[name] for name in ("motion_id", "window_id", "date")}
        | {"title": f"Motie {row['motion_id']}", "kind": "bill" if row["motion_id"][-1] in "01" else "motion"}
        for row in party_votes
    }
    db = warehouse(**{"party_votes": party_votes, "parties": SIDES, "motions": list(motions.values())} | given)
    labels = [row["window_id"] for row in party_votes]
    build_chain(db, Quarter.parse(min(labels)).through(Quarter.parse(max(labels))), settings)
    store(db, tables := build_compass(db))
    db.execute("insert into internal.ledger (name) select unnest($1)", [list(tables)])  # built, even if empty
    return db


def build_chain(db, quarters, settings=SETTINGS):
    for builder in (build_window_svd, build_svd_vectors):
        store(db, builder(db, settings, quarters), quarters)


def points(db, window_id):
    found = db.execute("select party, x, y from party_positions where window_id = $1", [window_id]).fetchall()
    return {party: np.array(xy) for party, *xy in found}
