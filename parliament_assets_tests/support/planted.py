"""The demo's parties with other votes, moves and agendas, and how the compass does against what was planted."""

from datetime import date
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from parliament_assets.compass.anchors import Seating, find_anchors, remember
from parliament_assets.compass.geometry.choices import is_contested
from parliament_assets.compass.geometry.procrustes import align
from parliament_assets.compass.geometry.svd import decompose
from parliament_assets.compass.lineage import read_lineage
from parliament_assets.compass.positions import build_compass
from parliament_assets.compass.stored import find_axes, read_chain
from parliament_assets.sources.demo.source import DEFAULT_MOTIONS, DEFAULT_QUARTERS, DemoSource
from parliament_assets.sources.demo.votes import draw_party_votes
from parliament_assets.sources.demo.words import words
from parliament_assets_tests.support.compass import build_chain, built, quarter_votes
from parliament_assets_tests.support.warehouse import rows, store, warehouse

SOURCE = DemoSource()
TRUTH = SOURCE.truth
DAYS_PER_QUARTER, JUMP = 16, 0.5


class Upheaval(NamedTuple):
    db: object
    day: date  # of the election, and the first sitting after the jump
    movers: set[str]
    standing: set[str]


def demo_with_other_votes(seed):
    facts = {name: [row._asdict() for row in getattr(SOURCE.chamber, name)] for name in ("parties", "party_lineage")}
    count = DEFAULT_MOTIONS // DEFAULT_QUARTERS
    votes = (quarter_votes(str(q), TRUTH.positions(q), count, DAYS_PER_QUARTER, seed) for q in SOURCE.quarters)
    return built([row for quarter in votes for row in quarter], **facts)


def limit_points():
    """Per quarter, where the planted positions put the parties when they vote without end."""
    further = (TRUTH.further_votes(quarter, 30_000) for quarter in SOURCE.quarters)
    return [dict(zip(f.parties, decompose(f.votes[:, is_contested(f.votes)], 50).points, strict=True)) for f in further]


def coverage(db, limits):
    """The share of the regions that hold the truth: a chain of its own, of which only the start is turned to fit."""
    chain, lineage = read_chain(db), read_lineage(db)
    axes, history, held = find_axes(db, chain), [], []
    for window, limit in zip(chain, limits, strict=True):
        counts = {party.party: party.count_contested for party in window.placement.parties}
        seating = Seating(str(window.quarter), limit, dict.fromkeys(limit), {}, counts)
        first = dict(zip(window.placement.names, window.placement.vectors, strict=True))
        anchors = find_anchors(seating, remember(history), lineage) if history else first
        alignment = align(np.array([limit[party] for party in anchors]), np.array(list(anchors.values())))
        truth = dict(zip(limit, alignment.move(np.array(list(limit.values()))), strict=True))
        history.append(seating._replace(vectors=truth))
        query = "select party, x, y, region_major, region_minor, region_angle from party_positions where window_id = $1"
        for party, x, y, major, minor, angle in rows(db, query, str(window.quarter)):
            miss = complex(*axes.project(truth[party]) - (x, y)) * np.exp(-1j * angle)
            held.append(np.hypot(miss.real / major, miss.imag / minor) <= 1)
    return np.mean(held)


def upheaval(seed, count_movers, has_new_agenda, votes_per_quarter=250):
    """From a random sitting on, some parties stand elsewhere, and two fifths of the topics may get most votes."""
    rng, planted = np.random.default_rng([seed, count_movers]), TRUTH.positions(SOURCE.quarters[0])
    parties, before = np.array(list(planted)), np.array(list(planted.values()))
    movers, after = rng.choice(len(parties), count_movers, replace=False), before.copy()
    for mover in movers:  # roughly inwards: a move beyond the outermost party changes few votes
        heading = rng.normal(0, 0.4, 2) - before[mover] / np.linalg.norm(before[mover])
        after[mover] += JUMP * heading / np.linalg.norm(heading)
    days = [np.datetime64(q.first_day) + 5 * day for q in SOURCE.quarters for day in range(DAYS_PER_QUARTER)]
    turn, favoured, sittings = rng.integers(len(days) // 4, 3 * len(days) // 4), rng.random(), []
    for at in range(len(days)):
        count = max(1, round(rng.gamma(1.2, votes_per_quarter / DAYS_PER_QUARTER / 1.2)))
        is_narrowed = has_new_agenda and at >= turn
        drawn = draw_party_votes(rng, after if at >= turn else before, count * (1 + is_narrowed), 1)
        is_favoured = (drawn.topic / len(words().topics) - favoured) % 1 < 0.4
        sittings.append(drawn.votes[is_favoured | (rng.random(len(drawn.topic)) < (0.15 if is_narrowed else 1))])
    db = _with_votes(parties, np.repeat(days, list(map(len, sittings))), np.concatenate(sittings), days[turn].item())
    return Upheaval(db, days[turn].item(), set(parties[movers]), set(parties) - set(parties[movers]))


def _with_votes(parties, days, votes, election):
    db = warehouse(elections=[{"date": election}])
    cells = {
        "number": np.arange(votes.size) // len(parties),
        "date": np.repeat(days, len(parties)),
        "party": np.tile(parties, len(days)),
        "vote": np.array(["tegen", "afwezig", "voor"])[votes.ravel() + 1],
    }
    db.register("cells", pa.table(cells))
    db.execute("""
        insert into party_votes by name
        select number::text as motion_id, year(date) || '-Q' || quarter(date) as window_id, * exclude (number)
        from cells;
        insert into motions by name select distinct motion_id, window_id, date from party_votes""")
    build_chain(db, SOURCE.quarters)
    store(db, build_compass(db))
    return db


def parties_in(db, table, condition="true"):
    return {party for (party,) in rows(db, f"select party from {table} where {condition}")}
