"""A small warehouse with one of each finding in it."""

from datetime import date

from parliament_assets.warehouse.writing import write_info
from parliament_assets_tests.support.ballots import ballot, modelled

WINDOWS = ["2024-Q1", "2024-Q2", "2024-Q3", "2024-Q4"]
PLACES = {  # per window
    "Green": [(-0.60, 0.15), (-0.62, 0.16), None, None],
    "Red": [(-0.61, 0.14), (-0.59, 0.15), None, None],
    "Bloc": [None, (-0.58, 0.10), (-0.60, 0.09), (-0.57, 0.05)],
    "Front": [None, None, None, (-0.57, 0.05)],
    "Mid": [(0, 0)] * 4,
    "Right": [(0.6, 0.4), (0.62, 0.41), (0.7, 0.1), (0.7, 0.12)],
}
MOVERS = ["Bloc", "Mid", "Right", "P", "Q", "R"]  # into 2024-Q3
PLACES |= {party: [None, (0.1 * at, -0.3), (0.1 * at, -0.5), None] for at, party in enumerate(MOVERS[3:])}
MOTION = {"kind": "motion", "dossier": "36000"}


def eventful_warehouse():
    """Green and Red merge into Bloc, which becomes Front. Right walks out of the cabinet, turns, and changes a vote.

    Topic 1 has 27 ties of left against right on three days, of which 9 precede the cabinet; Mid sides with the right
    in every third, once by mistake. Topic 2 has 20 such votes on one day.
    """
    days = ["2024-01-16", "2024-02-06", "2024-03-05"]
    sides = ["Green+35 Red+35 Mid-5 Right-65", "Green+30 Red+35 Mid+5 Right-70", "Green-30 Red-35 Mid-5 Right+70"]
    ties = [
        ballot(f"tie{at}", sides[at % 3].replace("Mid-5", "Mid-5" + "!" * (at == 0)), days[at // 9]) for at in range(27)
    ]
    debate = [ballot(f"debate{at}", "Green+30 Red+30 Mid+5 Right-75", "2024-04-09") for at in range(20)]
    repeated = [
        ballot("asked", "Bloc+60 Mid-5 Right-75", "2024-06-04", **MOTION, is_adopted=False),
        ballot("undecided", "Bloc+60 Mid-5 Right-75", "2024-07-02", outcome="uitstellen", case_number="Zagain"),
        ballot("again", "Bloc+60 Mid-5 Right+75", "2024-09-10", **MOTION, is_adopted=True, case_number="Zagain"),
        ballot("akin", "Bloc-60 Mid-5 Right+75", "2024-10-01", **MOTION, is_adopted=True),
        ballot("nearly", "Front+60 Mid+5 Right+75", "2024-12-31", **MOTION, is_adopted=True),
    ]
    ballots = ties + debate + repeated
    db = modelled(
        *ballots,
        windows=[{"window_id": window, "status": "fitted"} for window in WINDOWS],
        motion_texts=[{"motion_id": "asked", "body": "De Kamer,\nverzoekt de regering de brug te bouwen"}],
        party_lineage=[
            {"date": date(2024, 5, 1), "kind": "merger", "predecessor": "Green", "successor": "Bloc"},
            {"date": date(2024, 5, 1), "kind": "merger", "predecessor": "Red", "successor": "Bloc"},
            {"date": date(2024, 11, 1), "kind": "rename", "predecessor": "Bloc", "successor": "Front"},
        ],
        cabinet_parties=[
            {"cabinet": "Kort", "party": "Right", "first_day": date(2024, 2, 1), "last_day": date(2024, 8, 14)},
            {"cabinet": "Kort", "party": "Mid", "first_day": date(2024, 2, 1), "last_day": date(2024, 10, 31)},
            {"cabinet": "Lang", "party": "Mid", "first_day": date(2024, 11, 1)},
        ],
        party_positions=list(_positions()),
        party_moves=[
            {"window_id": "2024-Q3", "party": party, "from_window_id": "2024-Q2", "from_party": party, "link": "same"}
            | {"dx": 0.0, "dy": -0.2, "distance": 0.2, "threshold": 0.1, "is_real": True, "motion_ids": ["again"]}
            for party in MOVERS
        ],
        turning_points=[
            {"party": "Right", "dx": 0.0, "dy": -0.3, "dx_margin": 0.04, "dy_margin": 0.05, "is_gradual": False}
            | {"date": date(2024, 8, 15), "date_by_votes": date(2024, 9, 10), "event_date": date(2024, 8, 15)}
            | {"earliest_date": date(2024, 7, 2), "latest_date": date(2024, 9, 10), "motion_ids": ["again"]}
        ],
        motion_positions=[
            {"motion_id": row["motion_id"], "correlation_x": 0.9 if "Right+" in sides[at % 3] and at < 27 else -0.9}
            for at, row in enumerate(ties + debate)
        ]
        + [{"motion_id": "asked", "correlation_x": -0.1}],
        topics=[{"topic_id": number, "name": name, "x": number, "y": 0} for number, name in [(1, "brug"), (2, "dijk")]],
        motion_topics=[
            {"motion_id": row["motion_id"], "topic_id": 2 if row in debate else 1, "x": at / 50, "y": at % 5}
            for at, row in enumerate(ballots)
        ],
        related_motions=[
            {"motion_id": "again", "neighbor_id": other, "rank": rank, "closeness": 0.5, "is_close": True}
            for rank, other in enumerate(["asked", "akin"], 1)
        ],
        recurrences=[
            {"motion_id": "again", "earlier_id": "asked", "score": 1, "is_firm": True},
            {"motion_id": "nearly", "earlier_id": "again", "score": 0.6, "is_firm": False},
        ],
        reversals=[
            {"motion_id": "again", "earlier_id": "asked", "party": "Right", "earlier_party": "Right"}
            | {"vote": "voor", "earlier_vote": "tegen", "is_governing": False, "was_governing": True}
        ],
    )
    write_info(db, {"chamber": "Tweede Kamer", "is_fictional": "false"})
    return db


def _positions():
    region = {"region_major": 0.05, "region_minor": 0.03, "region_angle": 0.5, "seats": 10, "count_votes": 5}
    for party, places in PLACES.items():
        for window, place in zip(WINDOWS, places, strict=True):
            if place:
                yield {"window_id": window, "party": party, "x": place[0], "y": place[1], "is_gone": False} | region
